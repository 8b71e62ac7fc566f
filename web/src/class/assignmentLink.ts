import { messageOf } from '../stored/format.ts';
import { packed, unpacked } from '../stored/packing.ts';
import { ASSIGNMENT, type Assignment } from './formats.ts';

export async function assignmentLink(assignment: Assignment): Promise<string> {
  return `${location.href.replace(/[?#].*/s, '')}#/assignment?v=1&data=${await packed(ASSIGNMENT, assignment)}`;
}

/** Or why the link has none. */
export async function assignmentIn(keys: URLSearchParams): Promise<Assignment | string> {
  const version = keys.get('v') ?? '1';
  if (version !== '1')
    return `Version ${version} of the link format is unknown; this release reads version 1.`;
  return unpacked(ASSIGNMENT, keys.get('data') ?? '').catch(messageOf);
}
