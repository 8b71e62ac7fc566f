import { type ReactElement, useEffect, useState } from 'react';
import { freshSeed } from '../learn/progress.ts';
import { useCourses } from '../learn/useCore.ts';
import { CopyButton } from '../shell/CopyButton.tsx';
import { DialogButton } from '../shell/DialogButton.tsx';
import { FileButton } from '../shell/FileButton.tsx';
import type { PageProps } from '../shell/pages.ts';
import { QrCode } from '../shell/QrCode.tsx';
import { MOST_BYTES, messageOf, tooLarge } from '../stored/format.ts';
import { keepAs, recalled } from '../stored/kept.ts';
import { isUnsaved, keep, recall, useStorage } from '../stored/storage.ts';
import { assignmentIn, assignmentLink } from './assignmentLink.ts';
import { ExerciseChooser } from './ExerciseChooser.tsx';
import { ASSIGNMENT, type Assignment } from './formats.ts';
import { MarkPanel } from './MarkPanel.tsx';
import { rosterOf } from './roster.ts';
import { Worksheets } from './Worksheets.tsx';
import '../styles/pages.css';
import '../styles/learn.css';

const ASSIGNMENT_KEY = 'lanewise.assignment';
const ROSTER_KEY = 'lanewise.class-list';
const blank = (): Assignment => ({ title: 'Assignment', seed: freshSeed(), feedback: true, items: [] });
const FIRST = blank();

function readRoster(text: string): { roster: string[]; trouble?: string } {
  try {
    if (text.length > MOST_BYTES) throw tooLarge('class list');
    return { roster: rosterOf(text) };
  } catch (error) {
    return { roster: [], trouble: messageOf(error) };
  }
}

export default function Teach({ keys, workbench }: PageProps): ReactElement {
  useStorage();
  const courses = useCourses(workbench);
  // One that came in a link replaces the stored one only when it is changed.
  const [linked, setLinked] = useState<Assignment | string>();
  useEffect(() => void (keys.has('data') && assignmentIn(keys).then(setLinked)), [keys]);
  const assignment = typeof linked === 'object' ? linked : (recalled(ASSIGNMENT, ASSIGNMENT_KEY) ?? FIRST);
  const change = (changed: Partial<Assignment>): void => {
    keepAs(ASSIGNMENT, ASSIGNMENT_KEY, { ...assignment, ...changed });
    setLinked(undefined);
  };
  const [link, setLink] = useState('');
  useEffect(() => void assignmentLink(assignment).then(setLink), [assignment]);
  const listText = recall(ROSTER_KEY) ?? '';
  const { roster, trouble } = readRoster(listText);

  return (
    <main className="page teach" data-ready={courses.length > 0 || undefined}>
      {typeof linked === 'string' && (
        <p className="trouble" role="alert">
          {linked}
        </p>
      )}
      <div className="actions">
        <h2>1. Choose exercises</h2>
        <label className="entry">
          <span className="unseen">Title</span>
          <input
            value={assignment.title}
            maxLength={200}
            onChange={({ target }) => change({ title: target.value })}
          />
        </label>
        <label className="button">
          <input
            type="checkbox"
            checked={assignment.feedback}
            onChange={({ target }) => change({ feedback: target.checked })}
          />
          Give hints and verdicts
        </label>
        <button type="button" onClick={() => change({ seed: freshSeed() })}>
          Draw other numbers
        </button>
      </div>
      <ExerciseChooser courses={courses} items={assignment.items} onChange={(items) => change({ items })} />

      <h2>2. Hand it out</h2>
      <section className="card question" aria-label="Hand it out">
        <p>
          Each student’s name or number picks their own variant.{' '}
          <strong>This is practice, and no exam:</strong> a browser cannot keep answers secret.{' '}
          {isUnsaved(ASSIGNMENT_KEY) && 'This browser will not keep the assignment, so keep its link.'}
        </p>
        <label className="entry">
          Class list, if you want named worksheets and to see who is missing. Paste it from a spreadsheet.
          <textarea
            rows={3}
            value={listText}
            aria-invalid={trouble !== undefined}
            onChange={({ target }) => keep(ROSTER_KEY, target.value)}
          />
        </label>
        <div className="actions">
          <FileButton
            label="Open a class list"
            onFiles={async ([file]) => keep(ROSTER_KEY, await file.slice(0, MOST_BYTES + 1).text())}
          />
          <p className="outcome" role="status" data-verdict={trouble && 'wrong'}>
            {trouble ??
              (roster.length > 0 &&
                `${roster.length} in the list: ${roster.slice(0, 4).join('; ')}${roster.length > 4 ? '; …' : ''}`)}
          </p>
        </div>
        {assignment.items.length === 0 ? (
          <p className="footnote">Tick an exercise above to get the link.</p>
        ) : (
          <div className="actions">
            <CopyButton
              className="primary"
              label="Copy the link"
              done="Link copied"
              text={() => assignmentLink(assignment)}
            />
            <DialogButton label="QR code" title={assignment.title}>
              {link && (
                <div className="scan">
                  <QrCode link={link} />
                </div>
              )}
            </DialogButton>
            <a className="button" href={link}>
              Open it as a student
            </a>
            <Worksheets assignment={assignment} roster={roster} workbench={workbench} />
          </div>
        )}
      </section>

      <h2>3. Mark it</h2>
      <MarkPanel assignment={assignment} roster={roster} workbench={workbench} />
    </main>
  );
}
