import { useEffect, useState } from 'react';
import type { Course } from '#core';
import type { Workbench } from '../shell/workbench.ts';
import type { Reporter } from './pose.ts';

export const reporterOf =
  ({ engine }: Workbench): Reporter =>
  (link) =>
    engine.ask((core) => core.report(link));

export function useCourses(workbench: Workbench): Course[] {
  const [courses, setCourses] = useState<Course[]>([]);
  useEffect(
    () => void workbench.engine.ask((core) => core.courses()).then(setCourses, workbench.crashed),
    [workbench],
  );
  return courses;
}
