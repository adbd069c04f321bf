// Runs in a shop's own page. It imports nothing, sets no cookie, and writes no markup or style sheet, which the
// shop's content security policy might forbid. The server wraps it in a function that is given `framers`.

/** The origins that may frame the chat. */
declare const framers: readonly string[];

const script = document.currentScript as HTMLScriptElement;
const desk = new URL('.', script.src);
const isChinese = (script.dataset.lang || document.documentElement.lang || navigator.language).startsWith('zh');
const [title, closeLabel] = isChinese ? ['售后客服', '关闭'] : ['Help with your order', 'Close'];
const FONT = 'font:600 15px/1 system-ui,sans-serif;cursor:pointer;border:0;';
const COLOURS = 'background:#0d6b5d;color:#fff;';

/** Read at each opening, so a page may put in a fresh token at any time. */
function address(): string {
  const { token, order } = script.dataset;
  const pass = new URLSearchParams({ ...(token && { token }), ...(order && { order }) });
  return new URL(`${token ? 'chat' : 'guest'}/?lang=${isChinese ? 'zh' : 'en'}#${pass}`, desk).href;
}

function mayFrame(): boolean {
  const here = location.origin;
  return [desk.origin, ...framers].some((origin) => {
    const [scheme = '', domain] = origin.toLowerCase().split('*');
    return domain ? here.startsWith(scheme) && here.endsWith(domain) : here === scheme;
  });
}

function element<K extends keyof HTMLElementTagNameMap>(tag: K, style: string, text = ''): HTMLElementTagNameMap[K] {
  const made = document.createElement(tag);
  made.style.cssText = style;
  made.textContent = text;
  return made;
}

const launcher = element(
  'button',
  `${FONT}${COLOURS}position:fixed;right:20px;bottom:20px;z-index:2147483000;padding:16px 22px;border-radius:24px;box-shadow:0 4px 16px #0003`,
  script.dataset.label || title,
);
const panel = element(
  'div',
  'position:fixed;z-index:2147483001;display:none;flex-direction:column;overflow:hidden;background:#fff;box-shadow:0 8px 40px #0004',
);
const closer = element(
  'button',
  `${FONT}${COLOURS}padding:0 16px;height:44px;flex:none;text-align:right;outline-offset:-4px`,
  `${closeLabel} ✕`,
);
const frame = element('iframe', 'flex:1;min-height:0;width:100%;border:0');
frame.title = title;
frame.allow = 'clipboard-write';
closer.ariaLabel = closeLabel;
panel.role = 'dialog';
panel.ariaLabel = title;
panel.append(closer, frame);

const narrow = matchMedia('(max-width: 520px), (max-height: 520px)');
function layOut(): void {
  const { style } = panel;
  style.inset = narrow.matches ? '0' : 'auto 20px 20px auto';
  style.width = narrow.matches ? 'auto' : '400px';
  style.height = narrow.matches ? 'auto' : 'min(720px, 100dvh - 40px)';
  style.borderRadius = narrow.matches ? '0' : '14px';
}
narrow.addEventListener('change', layOut);
layOut();

function show(isOpen: boolean): void {
  panel.style.display = isOpen ? 'flex' : 'none';
  launcher.style.display = isOpen ? 'none' : '';
  (isOpen ? frame : launcher).focus();
}

launcher.addEventListener('click', () => {
  if (!mayFrame()) {
    console.warn(`Refund Desk opens in a new tab, since CHAT_FRAME_ORIGINS does not have ${location.origin}`);
    open(address(), '_blank', 'noopener');
    return;
  }
  if (frame.getAttribute('src') !== address()) frame.src = address();
  show(true);
});
closer.addEventListener('click', () => show(false));

// A shadow root keeps the shop's styles out.
const host = element('div', 'all:initial');
host.attachShadow({ mode: 'open' }).append(launcher, panel);
if (document.body) document.body.append(host);
else addEventListener('DOMContentLoaded', () => document.body.append(host));
