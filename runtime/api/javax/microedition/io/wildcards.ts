/** Whether `text` matches `pattern`, in which `*` is any text and `anyOne`, if given, is any one character. */
export function matchesWildcards(pattern: string, text: string, anyOne: string | null = '?'): boolean {
  // Only the last star is ever retried. A regular expression would retry them all, in exponential time.
  let star = -1;
  let resume = 0;
  let at = 0;
  for (let index = 0; index < text.length;) {
    if (pattern[at] === '*') {
      star = at++;
      resume = index;
    } else if (pattern[at] === text[index] || pattern[at] === anyOne) {
      at++;
      index++;
    } else if (star >= 0) {
      at = star + 1;
      index = ++resume;
    } else return false;
  }
  while (pattern[at] === '*') at++;
  return at === pattern.length;
}
