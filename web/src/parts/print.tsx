// The page that things are printed from. It takes the app's place, since iOS does not print a hidden frame reliably.

import { useEffect, useLayoutEffect } from "preact/hooks";

/** The format that is printed, and that is first offered for download. */
export const WEB_PAGE = "html";

/** How wide a page is on the screen. A narrower window shows it smaller. */
const PAPER_PX = 840;

/** The app's own styles are switched off, so these stand alone. */
const BAR_STYLE = `
  .print-bar { position: sticky; top: 0; left: 0; z-index: 1; display: flex; gap: 1rem; align-items: center; justify-content: space-between; box-sizing: border-box; max-width: 100vw; padding: max(0.5rem, env(safe-area-inset-top)) 1rem 0.5rem; background: #17324d; color: #fff; font: 1rem sans-serif; }
  .print-bar :is(a, button) { padding: 0.7rem 1rem; border: 1px solid; border-radius: 5px; background: none; color: #e4c27a; font: inherit; text-decoration: none; }
  @media screen { html body { min-width: 0; padding: 0; } .print-pages { zoom: var(--zoom); } }
  @media print { .print-bar { display: none; } }`;

function useOnlyOwnStyles(): void {
  useLayoutEffect(() => {
    const sheets = [...document.styleSheets].filter(({ ownerNode }) => document.head.contains(ownerNode));
    const disable = (isDisabled: boolean) => {
      for (const sheet of sheets) sheet.disabled = isDisabled;
    };
    disable(true);
    return () => disable(false);
  }, []);
}

type Props = {
  page: Document | undefined;
  /** Why there is no page. */
  status: string;
  /** The screen to return to. */
  back: string;
};

export function PrintPage({ page, status, back }: Props) {
  useOnlyOwnStyles();
  useEffect(() => {
    if (!page) return;
    // A browser names the PDF after the title.
    document.title = page.title;
    print();
  }, [page]);
  return (
    <>
      <style>{BAR_STYLE}</style>
      <nav class="print-bar" aria-label="Printing">
        <a href={`#/${back}`}>Back to the app</a>
        {page ? (
          <button type="button" onClick={() => print()}>
            Print
          </button>
        ) : (
          <span role="status">{status}</span>
        )}
      </nav>
      {page && (
        <>
          <style>{page.querySelector("style")?.textContent}</style>
          <div
            class="print-pages"
            style={{ "--zoom": Math.min(1, innerWidth / PAPER_PX) }}
            dangerouslySetInnerHTML={{ __html: page.body.innerHTML }}
          />
        </>
      )}
    </>
  );
}
