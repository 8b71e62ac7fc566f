export function announce(activity: string): void {
  console.log(`\n> ${activity}`);
}
