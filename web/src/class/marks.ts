import { csvFormatRows, greatest, groups, sum } from 'd3';
import { pose, type Reporter } from '../learn/pose.ts';
import { MOST_BYTES, messageOf, read, tooLarge } from '../stored/format.ts';
import { unpacked } from '../stored/packing.ts';
import {
  type Assignment,
  fingerprint,
  identityOf,
  questionLinks,
  SUBMISSION,
  type Submission,
} from './formats.ts';

const MOST_SUBMISSIONS = 2000;
export const CODE_PREFIX = 'LW1-';

/** A file or a pasted code. */
export interface HandIn {
  name: string;
  contents: Blob;
}

export type Mark = 'right' | 'wrong' | 'blank';

export interface Marks {
  title: string;
  questions: string[];
  /** With no marks for a student of the class list who handed nothing in. */
  students: { name: string; marks: Mark[] | undefined; answers: string[] }[];
  /** What was left out, and why. */
  problems: string[];
}

interface Received {
  name: string;
  submission: Submission;
}

/** Mail programs wrap a long code, so it runs over line ends as far as its closing sign. */
export const codesIn = (text: string): string[] =>
  text
    .split(CODE_PREFIX)
    .slice(1)
    .map((rest) => CODE_PREFIX + (/^[\w\s-]*/.exec(rest)?.[0] ?? ''));

async function submissionIn(contents: Blob): Promise<Submission> {
  if (contents.size > MOST_BYTES) throw tooLarge(SUBMISSION.noun);
  const text = await contents.text();
  const [code] = text.trimStart().startsWith('{') ? [] : codesIn(text);
  return code ? unpacked(SUBMISSION, code.slice(CODE_PREFIX.length)) : read(SUBMISSION, text);
}

/** One for each student, for one assignment: the teacher's own if anyone answered it, or else the commonest. */
function sift(received: Received[], own: Assignment | undefined, problems: string[]): Received[] {
  const sets = groups(received, ({ submission }) => fingerprint(submission.assignment));
  const chosen =
    sets.find(([print]) => own && print === fingerprint(own)) ?? greatest(sets, ([, set]) => set.length);
  for (const { name, submission } of sets.flatMap((set) => (set === chosen ? [] : set[1])))
    problems.push(`${name}: This answers another assignment, “${submission.assignment.title}”.`);
  return groups(chosen?.[1] ?? [], ({ submission }) => identityOf(submission.student)).flatMap(
    ([, twins]) => {
      const [latest, ...others] = twins.toSorted((one, other) => other.submission.time - one.submission.time);
      for (const { name, submission } of others) {
        const isSame = String(submission.answers) === String(latest?.submission.answers);
        problems.push(
          `${name}: This is ${isSame ? 'a duplicate of' : 'an earlier version of'} ${latest?.name}, from ${submission.student}.`,
        );
      }
      return latest ?? [];
    },
  );
}

/** Every answer is marked afresh by the core. */
export async function markAll(
  handIns: HandIn[],
  report: Reporter,
  { own, roster = [] }: { own?: Assignment; roster?: string[] } = {},
): Promise<Marks> {
  const problems =
    handIns.length > MOST_SUBMISSIONS
      ? [`There are ${handIns.length} submissions; mark at most ${MOST_SUBMISSIONS} at a time.`]
      : [];
  const received: Received[] = [];
  for (const { name, contents } of problems.length > 0 ? [] : handIns)
    await submissionIn(contents).then(
      (submission) => received.push({ name, submission }),
      (error: unknown) =>
        problems.push(
          `${name}: ${error instanceof DOMException ? 'This cannot be read as a file.' : messageOf(error)}`,
        ),
    );

  const marks: Marks = { title: '', questions: [], students: [], problems };
  for (const {
    name,
    submission: { assignment, student, answers },
  } of sift(received, own, problems)) {
    try {
      const posed = await Promise.all(
        questionLinks(assignment, student).map((link, index) => pose(report, link, answers[index])),
      );
      const markOf = (verdict: string | undefined): Mark =>
        verdict === undefined ? 'blank' : verdict === 'right' ? 'right' : 'wrong';
      marks.students.push({
        name: student,
        answers,
        marks: posed.map(({ marking }) => markOf(marking?.verdict)),
      });
      Object.assign(marks, {
        title: assignment.title,
        questions: posed.map(({ title }, index) => `${index + 1}. ${title}`),
      });
    } catch (refusal) {
      problems.push(`${name}: This cannot be marked. ${(refusal as Error).message}`);
    }
  }

  // Someone who typed no accents had other numbers, but is still the student of the list.
  const loosely = (name: string): string => identityOf(name.normalize('NFD').replace(/\p{M}/gu, ''));
  const [present, listed] = [marks.students.map(({ name }) => name), roster].map(
    (names) => new Set(names.map(loosely)),
  );
  for (const { name } of marks.students)
    if (roster.length > 0 && !listed?.has(loosely(name)))
      problems.push(`${name} is marked, but is not in the class list.`);
  for (const name of roster)
    if (!present?.has(loosely(name))) marks.students.push({ name, marks: undefined, answers: [] });
  marks.students.sort((one, other) => one.name.localeCompare(other.name, 'en', { numeric: true }));
  return marks;
}

export const score = (marks: (Mark | undefined)[]): number => sum(marks, (mark) => Number(mark === 'right'));

/** A spreadsheet would run a cell that starts like a formula. */
const asText = (cell: string): string => (/^\s*[=+\-@＝＋－＠]|^[\t\r]/.test(cell) ? `'${cell}` : cell);

/** The byte order mark has Excel read the accents. */
export function marksCsv({ questions, students }: Marks): string {
  const cells = { right: '1', wrong: '0', blank: '' };
  const rows = students.map(({ name, marks }) => [
    asText(name),
    ...questions.map((_, index) => cells[marks?.[index] ?? 'blank']),
    marks ? String(score(marks)) : '',
  ]);
  return `\uFEFF${csvFormatRows([['student', ...questions, 'total'], ...rows])}\n`;
}
