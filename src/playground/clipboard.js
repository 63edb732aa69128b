// Copies text that is on the page.

/**
 * @param {HTMLElement} source
 * @param {HTMLElement} button Its label becomes what happened.
 */
export async function copyFrom(source, button) {
  try {
    await navigator.clipboard.writeText(source.textContent);
    button.textContent = "Copied";
  } catch {
    // Browsers keep the clipboard from plain HTTP pages, except on localhost.
    getSelection()?.selectAllChildren(source);
    button.textContent = "Selected: now copy it";
  }
}
