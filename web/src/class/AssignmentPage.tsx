import { type ReactElement, useEffect, useState } from 'react';
import { QuestionCard } from '../learn/QuestionCard.tsx';
import { CopyButton } from '../shell/CopyButton.tsx';
import type { PageProps } from '../shell/pages.ts';
import { save } from '../shell/save.ts';
import type { Workbench } from '../shell/workbench.ts';
import { written } from '../stored/format.ts';
import { keepAs, recalled } from '../stored/kept.ts';
import { packed } from '../stored/packing.ts';
import { isUnsaved, keep, recall, useStorage } from '../stored/storage.ts';
import { assignmentIn } from './assignmentLink.ts';
import {
  type Assignment,
  fingerprint,
  identityOf,
  LONGEST_NAME,
  questionLinks,
  SUBMISSION,
  type Submission,
} from './formats.ts';
import { CODE_PREFIX } from './marks.ts';
import '../styles/pages.css';

const NAME_KEY = 'lanewise.student';

function Paper({
  assignment,
  student,
  workbench,
}: {
  assignment: Assignment;
  student: string;
  workbench: Workbench;
}): ReactElement {
  useStorage();
  const key = `lanewise.work.${fingerprint(assignment)}.${identityOf(student)}`;
  const work = (): Submission =>
    recalled(SUBMISSION, key) ?? { assignment, student, time: 0, answers: assignment.items.map(() => '') };
  const { answers } = work();
  return (
    <>
      {questionLinks(assignment, student).map((link, index) => (
        <QuestionCard
          key={link}
          link={link}
          number={index + 1}
          answer={answers[index] ?? ''}
          tells={assignment.feedback ? 'verdict' : 'nothing'}
          onAnswer={(answer) =>
            keepAs(SUBMISSION, key, {
              assignment,
              student,
              time: Date.now(),
              answers: work().answers.with(index, answer.slice(0, 100_000)),
            })
          }
          workbench={workbench}
        />
      ))}
      <section className="card question" aria-label="Hand in">
        <h2>Hand in</h2>
        <p>
          You have answered {answers.filter((answer) => /[^|\s]/.test(answer)).length} of {answers.length}.
          Send your teacher the file or the code: nothing is sent from here.{' '}
          {isUnsaved(key)
            ? 'This browser will not keep your answers, so do it before you leave.'
            : 'Your answers also stay in this browser.'}
        </p>
        <div className="actions">
          <button
            type="button"
            className="primary"
            onClick={() => save(`${student}.lanewise.json`, new Blob([written(SUBMISSION, work(), 2)]))}
          >
            Save my answers
          </button>
          <CopyButton
            label="Copy them as a code"
            done="Code copied"
            text={async () => `${CODE_PREFIX}${await packed(SUBMISSION, work())}.`}
          />
        </div>
      </section>
    </>
  );
}

export default function AssignmentPage({ keys, workbench }: PageProps): ReactElement {
  const [assignment, setAssignment] = useState<Assignment | string>();
  const [name, setName] = useState(recall(NAME_KEY) ?? '');
  const [student, setStudent] = useState<string>();
  useEffect(() => void assignmentIn(keys).then(setAssignment), [keys]);
  if (typeof assignment !== 'object')
    return (
      <main className="page">
        {assignment && (
          <p className="trouble" role="alert">
            {assignment}
          </p>
        )}
      </main>
    );
  return (
    <main className="page narrow">
      <div className="actions">
        <h2>{assignment.title}</h2>
        {student && (
          <>
            <span className="grows">{student}</span>
            <button type="button" onClick={() => setStudent(undefined)}>
              Change the name
            </button>
          </>
        )}
      </div>
      {student ? (
        <Paper assignment={assignment} student={student} workbench={workbench} />
      ) : (
        <form
          className="card question"
          onSubmit={(event) => {
            event.preventDefault();
            keep(NAME_KEY, name);
            setStudent(name.trim());
          }}
        >
          <label className="entry">
            Your name, or your number if your teacher asks for that
            <input value={name} maxLength={LONGEST_NAME} onChange={({ target }) => setName(target.value)} />
          </label>
          <div className="actions">
            <button type="submit" className="primary" disabled={!identityOf(name)}>
              Start
            </button>
            <span className="footnote grows">It picks your own numbers, so use the same each time.</span>
            <a href={`#/teach?${keys}`}>I am the teacher</a>
          </div>
        </form>
      )}
    </main>
  );
}
