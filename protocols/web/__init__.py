"""The board in the browser: a JSON service, the page that draws it, and a page with no server."""
