// The view in which the page opens.
function browserLanguage() {
  const offered = [...PAGE_LANGUAGES, ...COURSE_LANGUAGES];
  const liked = navigator.languages.map((tag) => tag.split("-")[0].toLowerCase());
  return liked.find((code) => offered.includes(code)) ?? PAGE_LANGUAGES[0];
}

// The reader's view. A page that lacks it shows what it has, and passes it on in its links.
let view = earlierVisit()?.view ?? readFragment(location.hash).view ?? browserLanguage();

const shownLanguage = () => (PAGE_LANGUAGES.includes(view) ? view : PAGE_LANGUAGES[0]);
const shownView = () => (PAGE_LANGUAGES.length > 1 ? view : PAGE_LANGUAGES[0]);

function nameView() {
  document.documentElement.dataset.view = shownView();
  document.documentElement.lang = shownLanguage();
}

nameView();
