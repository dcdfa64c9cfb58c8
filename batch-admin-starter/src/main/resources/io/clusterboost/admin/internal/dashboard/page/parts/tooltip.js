/** Shows the `data-tip` text of whatever the pointer is over, or a finger touches. */
export function installTooltip() {
  const tooltip = document.getElementById("tooltip");
  function show({ target, clientX, clientY }) {
    const text = target.closest?.("[data-tip]")?.dataset.tip;
    tooltip.hidden = !text;
    if (!text) return;
    tooltip.textContent = text;
    const { offsetWidth, offsetHeight } = tooltip;
    tooltip.style.left = `${Math.max(8, Math.min(clientX + 14, innerWidth - offsetWidth - 24))}px`;
    tooltip.style.top = `${clientY + offsetHeight + 24 > innerHeight ? clientY - offsetHeight - 10 : clientY + 16}px`;
  }
  document.addEventListener("pointermove", show);
  document.addEventListener("pointerdown", show);
  addEventListener("hashchange", () => (tooltip.hidden = true));
}
