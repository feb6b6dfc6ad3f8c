onfetch = (event) =>
  event.respondWith(new Response("<h1>Balance 48213</h1>", {headers: {"Content-Type": "text/html"}}));
