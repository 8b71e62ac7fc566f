import { autocompletion, type CompletionContext, type CompletionResult } from '@codemirror/autocomplete';
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { hoverTooltip } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import type { Word } from '#core';

const NAME = /[\p{L}_][\p{L}\d_.]*/u;
const COMMENT = /(?:;|#|\/\/).*/;
const DECLARED = new RegExp(`^\\s*\\p{L}+\\s+(${NAME.source})\\s*[,:=]`, 'gmu');

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: 'var(--evaluate)', fontWeight: '700' },
  { tag: tags.number, color: 'var(--barrett)' },
  { tag: tags.comment, color: 'var(--muted)' },
]);

/** Colours, completion and help. Only the core judges whether a program is right. */
export function language(words: Word[]): Extension {
  const named = (text: string): Word | undefined => words.find(({ name }) => name === text.toLowerCase());

  const colouring = StreamLanguage.define({
    languageData: { commentTokens: { line: ';' } },
    token(stream) {
      const isFirst = stream.string.slice(0, stream.pos).trim() === '';
      if (stream.match(COMMENT)) return 'comment';
      if (stream.match(/\d\w*/)) return 'number';
      if (stream.match(NAME)) return isFirst && named(stream.current()) ? 'keyword' : null;
      stream.next();
      return null;
    },
  });

  function complete(context: CompletionContext): CompletionResult | null {
    const typed = context.matchBefore(/[\p{L}\d_.]*/u);
    const { doc } = context.state;
    const line = doc.lineAt(context.pos);
    if (!typed || (!/^\p{L}/u.test(typed.text) && !context.explicit)) return null;
    const before = doc.sliceString(line.from, typed.from);
    const names = new Set(
      Array.from(doc.sliceString(0, line.from).matchAll(DECLARED), ([, name = '']) => name),
    );
    // After a whole word, Enter means a new line.
    if (COMMENT.test(before) || names.has(typed.text) || named(typed.text)) return null;
    const options = before.trim()
      ? [...names].map((label) => ({ label }))
      : words.map(({ name, usage, help }) => ({ label: name, detail: usage.slice(name.length), info: help }));
    return { from: typed.from, options };
  }

  const help = hoverTooltip(({ state }, position) => {
    const range = state.wordAt(position);
    const word = range && named(state.sliceDoc(range.from, range.to));
    if (!word) return null;
    const dom = Object.assign(document.createElement('p'), { className: 'word-help' });
    dom.append(Object.assign(document.createElement('code'), { textContent: word.usage }), word.help);
    return { pos: range.from, end: range.to, above: true, create: () => ({ dom }) };
  });

  return [
    colouring,
    syntaxHighlighting(COLOURS),
    autocompletion({ override: [complete], icons: false }),
    help,
  ];
}
