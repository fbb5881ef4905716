"""Strawberry's page of GraphiQL, with an example that works and a word about where its scripts come from."""

import json
from functools import cache

from strawberry.http.ides import get_graphql_ide_html

EXAMPLE = """# Ctrl-Enter runs this. A roll that names no character needs no token.
# For a campaign, write under Headers: {"Authorization": "Bearer TOKEN"}
mutation Roll {
  diceRoll(input: { expression: "2d6+3" }) {
    summary
    roll { total }
    userErrors { code message }
  }
}
"""

# It comes before the scripts, so that it is there too while a firewall leaves their requests unanswered.
_NOTICE = """
<style>
  #notice { max-width: 42rem; margin: 2rem auto; padding: 0 1rem; font: 1rem/1.5 system-ui, sans-serif }
  body:has(#graphiql > *) #notice, #missing:not(:has(li)) { display: none }
  #notice:has(li) ~ #graphiql:not(:has(*)) { display: none }
</style>
<main id="notice">
  <h1>GraphiQL</h1>
  <p lang="es">El navegador descarga GraphiQL de internet, y necesita JavaScript. La API funciona sin él: usa
    cualquier cliente de GraphQL con esta dirección, o mira <a href="docs">la referencia de REST</a>.</p>
  <p lang="en">The browser downloads GraphiQL from the internet, and needs JavaScript. The API works without it: use
    any GraphQL client with this address, or see <a href="docs">the REST reference</a>.</p>
  <div id="missing" role="alert">No se ha podido descargar · Could not be downloaded:<ul></ul></div>
</main>
<script>
  addEventListener("error", ({ target }) => {
    if (!target.src) return;
    const line = document.createElement("li");
    line.textContent = target.src;
    document.querySelector("#missing ul").append(line);
  }, true);
</script>
"""


@cache
def graphiql_page() -> str:
    page = get_graphql_ide_html("graphiql").replace("|| EXAMPLE_QUERY", f"|| {json.dumps(EXAMPLE)}")
    return page.replace("<script", f"{_NOTICE}<script", 1)
