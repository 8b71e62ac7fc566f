import { type ReactElement, useEffect, useState } from 'react';
import { reporterOf } from '../learn/useCore.ts';
import { FileButton } from '../shell/FileButton.tsx';
import { save } from '../shell/save.ts';
import type { Workbench } from '../shell/workbench.ts';
import type { Assignment } from './formats.ts';
import { CODE_PREFIX, codesIn, type HandIn, type Marks, markAll, marksCsv, score } from './marks.ts';

const SIGNS = { right: '✓', wrong: '✗', blank: '–' };

function MarkTable({ marks: { title, questions, students } }: { marks: Marks }): ReactElement {
  const present = students.flatMap(({ marks }) => (marks ? [marks] : []));
  return (
    <table className="marks">
      <caption>{title}</caption>
      <thead>
        <tr>
          <th scope="col">Student</th>
          {questions.map((question) => (
            <th key={question} scope="col">
              {question}
            </th>
          ))}
          <th scope="col">Total</th>
        </tr>
      </thead>
      <tbody>
        {students.map(({ name, marks, answers }) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            {questions.map((question, index) => (
              <td key={question} data-mark={marks?.[index]} title={answers[index]?.replaceAll('|', ', ')}>
                {marks && SIGNS[marks[index] ?? 'blank']}
              </td>
            ))}
            <td>{marks ? `${score(marks)} / ${marks.length}` : 'missing'}</td>
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row">Right</th>
          {questions.map((question, index) => (
            <td key={question}>
              {score(present.map((marks) => marks[index]))} / {present.length}
            </td>
          ))}
          <td />
        </tr>
      </tfoot>
    </table>
  );
}

export function MarkPanel({
  assignment,
  roster,
  workbench,
}: {
  assignment: Assignment;
  roster: string[];
  workbench: Workbench;
}): ReactElement {
  const [files, setFiles] = useState<File[]>([]);
  const [pasted, setPasted] = useState('');
  const [marks, setMarks] = useState<Marks | 'working'>();
  // As text, so that an equal copy does not start the marking again.
  const setting = JSON.stringify({ own: assignment, roster });
  const add = (more: File[]): void => setFiles((before) => [...before, ...more]);

  useEffect(() => {
    const handIns: HandIn[] = [
      ...files.map((file) => ({ name: file.name, contents: file })),
      ...codesIn(pasted).map((code, index) => ({ name: `Code ${index + 1}`, contents: new Blob([code]) })),
    ];
    const stop = new AbortController();
    const report = (link: string): string | Promise<string> =>
      stop.signal.aborted ? Promise.reject(stop.signal.reason) : reporterOf(workbench)(link);
    setMarks(handIns.length > 0 ? 'working' : undefined);
    if (handIns.length > 0)
      markAll(handIns, report, JSON.parse(setting)).then(
        (own) => stop.signal.aborted || setMarks(own),
        workbench.crashed,
      );
    return () => stop.abort();
  }, [files, pasted, setting, workbench]);

  const done = typeof marks === 'object' ? marks : undefined;
  const isCodeless = pasted.trim() !== '' && !pasted.includes(CODE_PREFIX);
  return (
    <section
      className="card question"
      aria-label="Mark it"
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => {
        event.preventDefault();
        add([...event.dataTransfer.files]);
      }}
    >
      <label className="entry">
        Drop the students’ files here, or paste their codes. Every answer is marked afresh.
        <textarea rows={2} value={pasted} onChange={({ target }) => setPasted(target.value)} />
      </label>
      <div className="actions">
        <FileButton label="Choose files" multiple onFiles={add} />
        {files.length > 0 && (
          <button type="button" onClick={() => setFiles([])}>
            Clear the files
          </button>
        )}
        {done && (
          <button
            type="button"
            className="primary"
            onClick={() => save('marks.csv', new Blob([marksCsv(done)]))}
          >
            Save as CSV
          </button>
        )}
        <span role="status">
          {marks === 'working'
            ? 'Marking…'
            : done && `${done.students.filter(({ marks }) => marks).length} marked.`}{' '}
          {isCodeless && `There is no code here: one begins with ${CODE_PREFIX}.`}
        </span>
      </div>
      {done && done.problems.length > 0 && (
        <ul className="trouble problems" aria-label="Problems">
          {[...new Set(done.problems)].map((problem) => (
            <li key={problem}>{problem}</li>
          ))}
        </ul>
      )}
      {done && done.questions.length > 0 && (
        <div className="wide">
          <MarkTable marks={done} />
        </div>
      )}
    </section>
  );
}
