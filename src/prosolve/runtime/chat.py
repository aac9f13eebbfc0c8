"""Asking an OpenAI-compatible server, named by OPENAI_BASE_URL and OPENAI_API_KEY."""

import os

import openai
from openai.types.chat import ChatCompletionMessageParam

from prosolve.errors import ProsolveError

Message = ChatCompletionMessageParam
TIMEOUT_SECONDS = 120.0
RETRIES = 2


def ask(model: str, messages: list[Message]) -> str:
    """The reply, at temperature 0. Time-outs, rate limits and server faults are retried."""
    key = os.environ.get("OPENAI_API_KEY", "").strip()
    if not key and not os.environ.get("OPENAI_BASE_URL"):
        raise ProsolveError("an LLM needs OPENAI_BASE_URL, OPENAI_API_KEY or both to be set")
    if not (key.isascii() and key.isprintable()):
        raise ProsolveError("OPENAI_API_KEY holds characters that a key cannot have")
    try:
        # Local servers need no key, but the client insists on one.
        client = openai.OpenAI(api_key=key or "none", timeout=TIMEOUT_SECONDS, max_retries=RETRIES)
    except Exception:  # The class depends on which HTTP library this release of openai uses.
        raise ProsolveError("OPENAI_BASE_URL or a proxy setting is not a usable address") from None
    with client:
        try:
            reply = client.chat.completions.create(model=model, messages=messages, temperature=0)
            choice = reply.choices[0]
            content, ending = choice.message.content, choice.finish_reason
        except openai.APITimeoutError:
            message = f"the LLM server gave no reply in {TIMEOUT_SECONDS:g} seconds"
            raise ProsolveError(message) from None
        except openai.APIConnectionError:
            raise ProsolveError("the LLM server cannot be reached: check OPENAI_BASE_URL") from None
        except openai.APIStatusError as error:
            raise ProsolveError(f"the LLM server answered {_status(error.status_code)}") from None
        except (openai.APIError, ValueError, AttributeError, TypeError, LookupError):
            raise ProsolveError("the LLM server's reply is not a chat completion") from None
    if ending == "length":
        raise ProsolveError("the LLM's reply was cut off: raise the server's limits on length")
    if ending == "content_filter":
        raise ProsolveError("the LLM's reply was cut off by the server's content filter")
    if not isinstance(content, str):
        raise ProsolveError("the LLM's reply has no text")
    return content.replace(key, "***") if len(key) > 7 else content


def _status(code: int) -> str:
    """The server's own words are left out, since they may quote the key."""
    causes = {
        400: "it refused the request; the problem may be too long for its context",
        401: "check OPENAI_API_KEY",
        403: "check OPENAI_API_KEY",
        404: "check the model's name and OPENAI_BASE_URL",
        429: f"still rate-limited after {RETRIES} retries",
    }
    return f"{code}: {causes.get(code, 'it failed')}"
