"""A LangChain loader for anything that chowder reads, with a document for each chunk.

python examples/langchain_loader.py site/ book.epub https://example.com/
"""

import sys
from collections.abc import Iterator
from typing import Any

from langchain_core.document_loaders import BaseLoader
from langchain_core.documents import Document

import chowder


class ChowderLoader(BaseLoader):
    """`options` are those of `chowder.crawl.convert`."""

    def __init__(self, *inputs: str, **options: Any) -> None:
        self.inputs, self.options = inputs, options

    def lazy_load(self) -> Iterator[Document]:
        for record in chowder.crawl.convert(self.inputs, **self.options):
            if "error" in record:
                print(f"{record['id']}: {record['error']}", file=sys.stderr)
            else:
                yield Document(record.pop("text"), metadata=record)


if __name__ == "__main__":
    for document in ChowderLoader(*sys.argv[1:], chunk=1000).lazy_load():
        print(document.model_dump_json())
