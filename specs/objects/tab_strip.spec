// Two captions side by side, just above a page that is wider than both.
TabStrip = {
  variables { text first, second; rectangle page; }
  properties { first = first.string; second = second.string; page = page; }
  constraints {
    first leftto second and first topaligned second within 3 and second.x - first.right <= 80;
    page.y >= first.bottom and page.y <= first.bottom + 16 and page.height >= 3 * first.height;
    page.x <= first.x and second.right <= page.right;
  }
}
