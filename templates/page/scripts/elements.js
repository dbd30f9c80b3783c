// Finding and measuring elements.
const all = (query, within = document) => [...within.querySelectorAll(query)];
const byId = (id) => document.getElementById(id);
const topOf = (element) => element.getBoundingClientRect().top;
const bottomOf = (element) => element.getBoundingClientRect().bottom;
const isShown = (element) => element.checkVisibility?.() ?? element.getClientRects().length > 0;

const bar = document.querySelector(".bar");
const main = document.querySelector("main");
const isInSight = (element) => isShown(element) && bottomOf(element) > bottomOf(bar) && topOf(element) < innerHeight;
