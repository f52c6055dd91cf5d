// Conveniences only: every page can be read, and every form sent, without this file.
"use strict";

const announcer = document.getElementById("announcer");
let silence;

function announce(words, lasting) {
  clearTimeout(silence);
  announcer.textContent = words;
  if (!lasting) {
    silence = setTimeout(() => (announcer.textContent = ""), 2500);
  }
}

document.addEventListener("click", async (event) => {
  const value = event.target.closest("[data-copy]")?.dataset.copy;
  if (value) {
    try {
      await navigator.clipboard.writeText(value);
      announce("Copied");
    } catch {
      // Browsers offer the clipboard only over HTTPS and on localhost.
      prompt("Copy this:", value);
    }
  }
});

// An update would take away the text that someone is selecting.
document.addEventListener("htmx:beforeRequest", (event) => {
  if (event.target.id === "pulse" && (document.hidden || getSelection().toString())) {
    event.preventDefault();
  }
});

// The way to the login page would take away what someone has typed. Sending the form keeps it.
let signedOut = false;
document.addEventListener("htmx:beforeOnLoad", (event) => {
  const typed = [...document.querySelectorAll("form[method=post] :is(textarea, input:not([type])), .unsent textarea")].some((field) => field.value);
  signedOut = event.detail.xhr.status === 401 && typed;
  if (signedOut) {
    event.preventDefault();
    offline = true;
    announce("Your session has ended. Send the form to sign in again: what you typed is kept.", true);
  }
});

let offline = false;
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (signedOut) {
    return;
  } else if (detail.elt.id !== "pulse") {
    if (!detail.successful) {
      announce("That could not be loaded. Reload the page.");
    }
  } else if (offline === Boolean(detail.successful)) {
    offline = !offline;
    announce(offline ? "This page cannot update itself, and may be out of date." : "Up to date again", offline);
  }
});

// A part that reads the same is left alone. One that is replaced keeps what was unfolded, how far it was scrolled, and the focus.
document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const { target, fragment } = detail;
  detail.shouldSwap = target.textContent !== fragment.textContent;
  for (const fresh of fragment.querySelectorAll("details[id]")) {
    fresh.open = document.getElementById(fresh.id)?.open ?? fresh.open;
  }
  for (const { id, scrollLeft, scrollTop } of target.querySelectorAll(".scroll[id]")) {
    queueMicrotask(() => document.getElementById(id)?.scrollTo(scrollLeft, scrollTop));
  }
  const focused = document.activeElement;
  if (detail.shouldSwap && target.contains(focused)) {
    const same = [...fragment.querySelectorAll(focused.localName)].find(
      (other) => other.textContent === focused.textContent && other.getAttribute("href") === focused.getAttribute("href"),
    );
    queueMicrotask(() => same?.focus({ preventScroll: true }));
  }
});
