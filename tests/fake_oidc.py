"""An OpenID Connect provider on loopback, with signed tokens. Its login page has a link for each person."""

import json
import time
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import RSAKey

from tests.support import LoopbackServer


class FakeOidc(LoopbackServer):
    def __init__(self, people):
        self._people = people
        self._key = RSAKey.generate_key(2048, auto_kid=True)

    def answer(self, http):
        url = urlsplit(http.path)
        asked = dict(parse_qsl(url.query or http.body.decode()))
        if url.path == "/authorize":
            codes = {
                name: urlencode({"state": asked["state"], "code": f"{name} {asked['nonce']}"})
                for name in self._people
            }
            links = (f'<a href="{asked["redirect_uri"]}?{query}">{name}</a>' for name, query in codes.items())
            return 200, {"Content-Type": "text/html"}, " ".join(links).encode()
        if url.path == "/token":
            name, nonce = asked["code"].split()
            now = int(time.time())
            claims = {
                "iss": self.address,
                "aud": "app",
                "sub": name,
                "nonce": nonce,
                "iat": now,
                "exp": now + 600,
            }
            token = jwt.encode({"alg": "RS256", "kid": self._key.kid}, claims | self._people[name], self._key)
            body = {"access_token": "unused", "token_type": "Bearer", "id_token": token}
        elif url.path == "/keys":
            body = {"keys": [self._key.as_dict(private=False)]}
        else:
            paths = {
                "authorization_endpoint": "/authorize",
                "token_endpoint": "/token",
                "jwks_uri": "/keys",
                "issuer": "",
            }
            body = {name: self.address + path for name, path in paths.items()}
        return 200, {"Content-Type": "application/json"}, json.dumps(body).encode()
