// Stands for your provider's own library, which opens a browser. It takes the same steps with provider.mjs.
import { createHash, randomBytes } from "node:crypto";

const issuer = process.env.TIRADA_OIDC_ISSUER ?? "http://127.0.0.1:9000";
const app = { client_id: "companion", redirect_uri: `${issuer}/back` };

/** An identity token for this person, by the authorization code flow with PKCE. */
export async function login(name) {
  const code_verifier = randomBytes(32).toString("base64url");
  const code_challenge = createHash("sha256").update(code_verifier).digest("base64url");
  const asking = { response_type: "code", scope: "openid", code_challenge, code_challenge_method: "S256" };
  let url = new URL(`${issuer}/auth?${new URLSearchParams({ ...app, ...asking, login_hint: name })}`);
  for (const cookies = []; url.pathname !== "/back"; ) {
    const { headers } = await fetch(url, { redirect: "manual", headers: { Cookie: cookies.join("; ") } });
    cookies.unshift(...headers.getSetCookie().map((each) => each.split(";")[0]));
    if (!headers.has("location")) throw new Error(`The provider stopped at ${url.pathname}`);
    url = new URL(headers.get("location"), url);
  }
  const code = url.searchParams.get("code");
  const body = new URLSearchParams({ ...app, grant_type: "authorization_code", code, code_verifier });
  return (await (await fetch(`${issuer}/token`, { method: "POST", body })).json()).id_token;
}
