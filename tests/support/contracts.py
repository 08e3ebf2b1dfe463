"""What has been published may grow, and may never shrink."""

import json

PROSE = {"description", "summary", "title", "info"}


def losses(old, new, place="", *, requests=(), ordered=False):
    """Yields each place where `new` lacks a part of `old`, or one of `requests` demands more."""
    how = {"requests": requests, "ordered": ordered}
    if isinstance(old, dict) and isinstance(new, dict):
        is_request = place.rpartition("/")[2] in requests
        if is_request and set(new.get("required", [])) - set(old.get("required", [])):
            yield f"{place} demands more"
        for key, value in old.items():
            if key in PROSE and not place.endswith("properties"):
                continue
            if key == "required" and is_request:
                continue
            if key == "default" and key not in new and is_said(value, new):
                continue
            inner = f"{place}/{key}"
            yield from losses(value, new[key], inner, **how) if key in new else [inner]
    elif isinstance(old, list) and isinstance(new, list) and not ordered:
        for item in old:
            if all(any(losses(item, candidate, **how)) for candidate in new):
                yield f"{place} has lost {item}"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        yield from losses(dict(enumerate(old)), dict(enumerate(new)), place, **how)
    elif old != new:
        yield f"{place} has changed from {old} to {new}"


def is_said(default, schema):
    """A request's default is published in words, unless it is null."""
    return default is None or f"Default: `{json.dumps(default)}`." in schema.get("description", "")
