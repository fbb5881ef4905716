// An OpenID Connect provider to try sign-in with. It believes whoever asks, so it listens only on this machine.
// node provider.mjs [PORT]. Each start makes a new signing key.
import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";

const server = createServer().listen(Number(process.argv[2] ?? 9000), "127.0.0.1");
await once(server, "listening");
const issuer = `http://127.0.0.1:${server.address().port}`;
const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });

const provider = new Provider(issuer, {
  clients: [{ client_id: "companion", token_endpoint_auth_method: "none", redirect_uris: [`${issuer}/back`] }],
  jwks: { keys: [privateKey.export({ format: "jwk" })] },
  cookies: { keys: [randomUUID()] },
  features: { devInteractions: { enabled: false } },
  findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub }) }),
  ttl: Object.fromEntries(["AccessToken", "Grant", "IdToken", "Interaction", "Session"].map((kind) => [kind, 3600])),
});

// Where a real provider would ask for a password.
async function believe(request, response) {
  const { params } = await provider.interactionDetails(request, response);
  const grant = new provider.Grant({ accountId: params.login_hint, clientId: params.client_id });
  grant.addOIDCScope("openid");
  const result = { login: { accountId: params.login_hint }, consent: { grantId: await grant.save() } };
  await provider.interactionFinished(request, response, result);
}

const serve = provider.callback();
server.on("request", (request, response) => (request.url.startsWith("/interaction/") ? believe : serve)(request, response));
console.log(`The issuer is ${issuer}`);
