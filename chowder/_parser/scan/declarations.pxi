# Comments, doctypes, processing instructions and the opening of CDATA. The rare ones are only
# delimited here, and read in `_declarations.py`.


cdef Event scan_declaration(Scanner self):
    cdef Bytes p = self.token
    cdef Match comment, doctype, cdata = NO
    if p[1] == c"!":
        comment = looks_like(self, p, b"<!--", 4)
        if comment == YES:
            return scan_comment(self)
        doctype = looks_like(self, p, b"<!doctype", 9)
        if self.allows_cdata or self.expects_cdata:
            cdata = looks_like(self, p, b"<![cdata[", 9)
        if comment == UNDECIDED or doctype == UNDECIDED or cdata == UNDECIDED:
            return None
        if cdata == YES and memcmp(p, b"<![CDATA[", 9) == 0:
            self.token += 9
            self.content = CDATA
            return None
    cdef Bytes stop = find_byte(p + max(self.scanned, 2), self.end, c">")
    cdef bint ended = stop < self.end
    if not ended and not self.closed:
        wait(self, stop, "a comment")
        return None
    check_size(self, stop + ended, "a comment")
    if p[1] == c"?":
        return finish_instruction(self, stop, ended)
    if p[1] == c"!" and doctype == YES:
        return finish_doctype(self, stop, ended)
    if p[1] == c"/" and stop == p + 2:
        consume(self, stop + 1, "nameless end tag")
        return None
    return finish_comment(self, p + 2, stop, stop + ended, "bogus comment")


cdef Event scan_comment(Scanner self):
    cdef Bytes first = self.token + 4, p = self.token + max(self.scanned, 4)
    while True:
        p = find_byte(p, self.end, c">")
        if p == self.end:
            break
        if (p - 1)[0] == c"-" and (p - 2)[0] == c"-":  # The opening dashes count: `<!-->` is a comment.
            return finish_comment(self, first, max(first, p - 2), p + 1, "comment")
        if p - first >= 3 and memcmp(p - 3, b"--!", 3) == 0:
            return finish_comment(self, first, p - 3, p + 1, "comment")
        p += 1
    if not self.closed:
        wait(self, p, "a comment")
        return None
    if p - first >= 3 and memcmp(p - 3, b"--!", 3) == 0:
        p -= 3
    else:
        while p > first and (p - 1)[0] == c"-" and self.end - p < 2:
            p -= 1
    return finish_comment(self, first, p, self.end, "cut comment")


cdef Event finish_comment(Scanner self, Bytes first, Bytes stop, Bytes after, str kind):
    check_size(self, after, "a comment")
    cdef Event comment = new_comment(
        new_text(self.buffer, first, stop - first, NEWLINES | NULS_REPLACED)
    )
    consume(self, after, kind)
    return comment


cdef Event finish_doctype(Scanner self, Bytes stop, bint ended):
    if ended and stop - self.token == 14 and equals_folded(self.token, b"<!doctype html", 14):
        consume(self, stop + 1, "declaration")
        return Doctype()
    from chowder._parser.declarations import read_doctype

    name, public_id, system_id, force_quirks, errors = read_doctype(
        self.token[: stop - self.token], ended
    )
    cdef Doctype doctype = Doctype(name, public_id, system_id)
    doctype._force_quirks = force_quirks
    if self.checker is not None:
        self.checker.add(errors)
    consume(self, stop + ended, "declaration")
    return doctype


cdef Event finish_instruction(Scanner self, Bytes stop, bint ended):
    from chowder._parser.declarations import read_instruction

    token, errors = read_instruction(self.token[: stop - self.token], ended)
    if self.checker is not None:
        self.checker.add(errors)
    consume(self, stop + ended, "declaration")
    return token
