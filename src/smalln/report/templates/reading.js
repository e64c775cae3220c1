// Unfolding a table for print, or for a link that leads to it.
addEventListener("beforeprint", () => {
  const folded = document.querySelectorAll("details:not([open])");
  for (const part of folded) part.open = true;
  addEventListener("afterprint", () => folded.forEach((part) => (part.open = false)), { once: true });
});
const unfold = (hash) => {
  const part = document.getElementById(hash.slice(1));
  if (part?.matches("details")) part.open = true;
};
addEventListener("click", ({ target }) => {
  const link = target.closest('a[href*="#"]');
  if (!link) return;
  unfold(link.hash);
  document.querySelector(":popover-open")?.hidePopover();
});
addEventListener("hashchange", () => unfold(location.hash));
unfold(location.hash);
