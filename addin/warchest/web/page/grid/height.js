// Lets the grid fill the window, so that it scrolls and the page does not.

const LEAST = 330;
/** Room for the page's margin and its footer. */
const BELOW = 57;

/**
 * Keep an element's lower edge near the window's, until the signal is aborted.
 * @param {HTMLElement} element
 * @param {AbortSignal} signal
 */
export function fillWindow(element, signal) {
  function fit() {
    const top = element.getBoundingClientRect().top + scrollY;
    const frame = element.closest(".card");
    const padding = frame ? parseFloat(getComputedStyle(frame).paddingBottom) : 0;
    element.style.height = `${Math.max(LEAST, Math.floor(innerHeight - top - padding - BELOW))}px`;
  }
  const observer = new ResizeObserver(() => requestAnimationFrame(fit));
  observer.observe(document.body);
  signal.addEventListener("abort", () => observer.disconnect());
  addEventListener("resize", fit, { signal });
  fit();
}
