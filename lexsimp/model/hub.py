"""Find a model's files on disk, downloading them the first time. No torch here."""

import logging
from pathlib import Path

from lexsimp.errors import ModelError
from lexsimp.storage import digest

log = logging.getLogger("lexsimp")
_WANTED = (".json", ".safetensors", ".jinja", ".txt", ".model")


def locate(name: str) -> Path:
    """The model's folder. Once it is whole on disk, this makes no network call."""
    if Path(name).is_dir():
        return Path(name).resolve()
    from huggingface_hub import try_to_load_from_cache
    from huggingface_hub.errors import HFValidationError

    try:
        config = try_to_load_from_cache(name, "config.json")
    except HFValidationError:
        raise _unknown(name) from None
    return Path(config).parent if isinstance(config, str) else _download(name)


def revision(folder: Path) -> str:
    """Changes whenever the model's files do."""
    files = sorted(path for path in folder.iterdir() if path.suffix in _WANTED)
    return digest([(path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in files])


def _unknown(name: str) -> ModelError:
    return ModelError(
        f"model '{name}' was not found, or needs a login; "
        "give a folder or a Hugging Face name such as HuggingFaceTB/SmolLM3-3B"
    )


def _download(name: str) -> Path:
    from huggingface_hub import HfApi, get_hf_file_metadata, hf_hub_download, hf_hub_url
    from huggingface_hub.errors import HfHubHTTPError

    try:
        listed = (file.rfilename for file in HfApi().model_info(name, timeout=30).siblings or [])
        files = [file for file in listed if file.endswith(_WANTED) and "/" not in file]
        weights = [file for file in files if file.endswith(".safetensors")]
        if "config.json" not in files or not weights:
            raise ModelError(f"model '{name}' has no safetensors weights; choose another --model")
        size = sum(get_hf_file_metadata(hf_hub_url(name, file)).size or 0 for file in weights)
        log.warning("Downloading %s (%.1f GB), once.", name, size / 1e9)
        # config.json comes last: it is what marks the folder as whole.
        paths = [hf_hub_download(name, f) for f in sorted(files, key="config.json".__eq__)]
    except ModelError:
        raise
    except Exception as error:  # the hub's HTTP client raises its own family of errors
        if isinstance(error, HfHubHTTPError) and error.response.status_code in (401, 403, 404):
            raise _unknown(name) from error
        raise ModelError(
            f"cannot download '{name}' ({type(error).__name__}); check the network and the "
            "free disk space and run again, or give --model a local folder"
        ) from error
    return Path(paths[-1]).parent
