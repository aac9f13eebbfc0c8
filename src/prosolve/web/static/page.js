// What both tabs share. Text only ever enters the page as text nodes.

export const byId = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

export async function post(route, body) {
  const headers = { "Content-Type": "application/json" };
  const reply = await fetch(`api/${route}`, { method: "POST", headers, body: JSON.stringify(body) })
    .catch(() => Promise.reject(new Error("the server cannot be reached: is it still running?")));
  if (reply.ok) return reply;
  const { error } = await reply.json().catch(() => ({ error: `the server answered ${reply.status}` }));
  throw new Error(error);
}

const latest = new WeakMap();

// Fills a place with what `work` gives, unless the place was asked for something else meanwhile.
export async function fill(place, work) {
  latest.set(place, work);
  place.replaceChildren();
  const nodes = await work().catch((error) => [element("span", "error", error.message)]);
  if (latest.get(place) === work) place.replaceChildren(...nodes);
}

export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) form.requestSubmit();
  });
}

export const linesOf = (id) => byId(id).value.split("\n").filter((line) => line.trim());

const tabs = [...document.querySelectorAll("[role=tab]")];

function choose(chosen) {
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    byId(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
  chosen.focus();
}

tabs.forEach((tab, at) => {
  tab.addEventListener("click", () => choose(tab));
  tab.addEventListener("keydown", ({ key }) => {
    if (key === "ArrowLeft" || key === "ArrowRight") choose(tabs[1 - at]);
  });
});
