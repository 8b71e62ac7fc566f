import { type ReactElement, useState } from 'react';
import type { PageProps } from '../shell/pages.ts';
import { exerciseLink } from './pose.ts';
import { addProgress, freshSeed, progress } from './progress.ts';
import { QuestionCard } from './QuestionCard.tsx';
import { useCourses } from './useCore.ts';
import '../styles/pages.css';

/** By link. They outlast a look at the worked solution. */
const answers = new Map<string, string>();

export default function ExercisePage({ keys, workbench }: PageProps): ReactElement {
  const courses = useCourses(workbench);
  const [, setTyped] = useState({});
  const { v = '1', answer: _, ...own } = Object.fromEntries(keys);
  const link = exerciseLink(own).replace('v=1', `v=${encodeURIComponent(v)}`);
  const all = courses.flatMap(({ exercises }) => exercises);
  const name = own.name?.toLowerCase() ?? all[0]?.name ?? '';
  const course = courses.find(({ exercises }) => exercises.some((exercise) => exercise.name === name));
  const next = all[all.findIndex((exercise) => exercise.name === name) + 1];
  return (
    <main className="page narrow">
      <nav className="actions" aria-label="Course">
        <a href="#/learn">All courses</a>
        <span className="footnote grows">{course?.title}</span>
        <button
          type="button"
          onClick={() => location.assign(`#/${exerciseLink({ ...own, seed: freshSeed() })}`)}
        >
          Other numbers
        </button>
        {next && (
          <a
            className="button"
            href={`#/${exerciseLink({ name: next.name, size: own.size ?? 'medium', seed: progress().seed })}`}
          >
            Next exercise
          </a>
        )}
      </nav>
      <QuestionCard
        key={link}
        link={link}
        answer={answers.get(link) ?? keys.get('answer') ?? ''}
        tells="solution"
        onAnswer={(answer) => {
          answers.set(link, answer);
          setTyped({});
        }}
        onRight={() => addProgress({ solved: [name] })}
        workbench={workbench}
      />
    </main>
  );
}
