"""A zip or tar archive, read as a folder."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from copy import copy

from chowder._inputs import reading
from chowder._inputs.archives import Archive, Member, Neighbours
from chowder._inputs.finding import is_passed_over
from chowder._inputs.formats import ARCHIVES, folder_name
from chowder._inputs.pages import END, START, Entry, InputError, Page, Position
from chowder._inputs.reading import InputFile
from chowder.errors import ChowderError


def entries(file: InputFile, start: Position) -> Iterator[Entry]:
    """A position is the number of files before it, and then a position in the next."""
    archive = Archive.of(file, is_tar=file.format is not None and file.format.name == "tar")
    names = [name for name in archive.files if not any(map(is_passed_over, name.split("/")))]
    crawls = [name for name in names if name.startswith("archive/") and ".warc" in name]
    if crawls and "datapackage.json" in names:  # A WACZ, whose other files only list the pages.
        names = crawls
    names.sort(key=lambda name: (name.split("/")[:-1], name))
    options = copy(file.options)
    options.format = None if options.format in ARCHIVES else options.format
    stored = sum(archive.files[name].compress_size for name in names) or 1
    first, done, has_pages = start[0] if start else 0, 0, bool(start)
    for number, name in enumerate(names):
        info = archive.files[name]
        done += info.compress_size
        if number < first:
            continue
        room = archive.room * info.compress_size // stored or 1
        member = Member(f"{folder_name(file.name)}/{name}", archive, info, room)
        member.root = folder_name(file.name)
        for entry in reading.entries(member, start[1:] if number == first else START, options):
            if isinstance(page := entry.page, Page):
                has_pages |= not page._skipped
                if page._is_file and page._resources is None and not page._skipped:
                    page._resources = Neighbours(archive, name)
            elif page and entry.after == END and options.keeps_files:
                with suppress(ChowderError):
                    entry.page = Page._of_file(member.name, html=archive.read(name))
                    entry.page._skipped = page
            if page is not None:
                entry.after = (number + 1,) if entry.after == END else (number, *entry.after)
                entry.progress = (file.source.size or 0) * done // stored
                yield entry
    if archive.problem:
        raise archive.problem
    if not has_pages and not file.source.root and not file.source.in_folder:
        is_office = "[Content_Types].xml" in names or "content.xml" in names
        raise InputError(
            f"this is {'an office document' if is_office else 'an archive'} with no pages"
        )
