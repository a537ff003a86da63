{
  const all = (selector) => [...document.querySelectorAll(selector)];
  const texts = (selector) => all(selector).map((found) => found.textContent);
  const click = (selector, text) => all(selector).find((found) => found.textContent.includes(text)).click();
  const type = (text) => {
    all("#search")[0].value = text;
    all("#search")[0].dispatchEvent(new Event("input"));
  };
  const seen = { boxesAtFirst: all(".box").length };

  click(".fold", "19 inside");
  seen.boxesWithOneUnfolded = all(".box").length;
  seen.edgesWithOneUnfolded = all("#all-edges")[0].getAttribute("d").split("M").length - 1;

  click("nav button", "Unfold all");
  const places = all(".box").map((box) => box.getBoundingClientRect());
  const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  seen.boxesUnfolded = places.length;
  seen.overlaps = places.filter((a) => places.some((b) => overlap(a, b))).length;
  seen.scrollsSideways = all("#graph")[0].scrollWidth > all("#graph")[0].clientWidth;

  type("DISK-37-12");
  seen.matches = texts("#matches")[0];
  seen.boxesFound = texts(".box b");
  click(".box", "disk-37-12");
  seen.inputs = texts("aside td");
  click("aside .link", "disk-37-11");
  seen.afterFollowingALink = texts("aside h2")[0];
  seen.arrows = all("#arrows path").length;

  click("#filters button", "1 error");
  seen.boxesWithErrors = all(".box .badge.error").length;
  click(".box", "onerror");
  seen.finding = texts("aside article .toned")[0];
  seen.nameIsText = texts("aside h2")[0].includes("<img src=x") && all("img").length === 0;
  seen.title = document.title;
  seen.fetched = performance.getEntriesByType("resource").length;

  document.body.appendChild(document.createElement("output")).textContent = JSON.stringify(seen);
}
