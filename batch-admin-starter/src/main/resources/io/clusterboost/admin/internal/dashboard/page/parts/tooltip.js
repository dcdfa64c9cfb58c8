/** Shows the `data-tip` text of whatever the pointer is over. */
export function installTooltip() {
  const tooltip = document.getElementById("tooltip");
  document.addEventListener("pointermove", ({ target, clientX, clientY }) => {
    const text = target.closest?.("[data-tip]")?.dataset.tip;
    tooltip.hidden = !text;
    if (!text) return;
    tooltip.textContent = text;
    const { offsetWidth, offsetHeight } = tooltip;
    tooltip.style.left = `${Math.max(8, Math.min(clientX + 14, innerWidth - offsetWidth - 24))}px`;
    tooltip.style.top = `${clientY + offsetHeight + 24 > innerHeight ? clientY - offsetHeight - 10 : clientY + 16}px`;
  });
  addEventListener("hashchange", () => (tooltip.hidden = true));
}
