/** An expected way to stop, shown as one sentence with no stack trace. */
export class Failure extends Error {}
