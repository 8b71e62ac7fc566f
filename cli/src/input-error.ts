/** A mistake that the user can mend, told in one sentence. */
export class InputError extends Error {}
