import { test as base, expect } from '@playwright/test';
import { Lab } from './lab.ts';

/** Gives each test a `lab`, and fails the test if any of its tabs logs an error or throws. */
export const test = base.extend<{ lab: Lab }>({
  lab: async ({ page, context }, use) => {
    const errors: string[] = [];
    context.on('weberror', (thrown) => errors.push(String(thrown.error())));
    context.on('console', (message) => {
      if (message.type() === 'error') errors.push(message.text());
    });
    await use(new Lab(page));
    expect(errors, 'errors in the console').toEqual([]);
  },
});

export { expect };
