"""The prefixes and terms that RDFa knows without a declaration."""

_W3 = "http://www.w3.org/"

# From the W3C's RDFa Core Initial Context, and the namespaces of Open Graph's object types.
PREFIXES = {
    "as": "https://www.w3.org/ns/activitystreams#",
    "cc": "http://creativecommons.org/ns#",
    "csvw": _W3 + "ns/csvw#",
    "ctag": "http://commontag.org/ns#",
    "dc": "http://purl.org/dc/terms/",
    "dc11": "http://purl.org/dc/elements/1.1/",
    "dcat": _W3 + "ns/dcat#",
    "dcterms": "http://purl.org/dc/terms/",
    "dqv": _W3 + "ns/dqv#",
    "duv": "https://www.w3.org/ns/duv#",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "gr": "http://purl.org/goodrelations/v1#",
    "grddl": _W3 + "2003/g/data-view#",
    "ical": _W3 + "2002/12/cal/icaltzd#",
    "jsonld": _W3 + "ns/json-ld#",
    "ldp": _W3 + "ns/ldp#",
    "ma": _W3 + "ns/ma-ont#",
    "oa": _W3 + "ns/oa#",
    "odrl": _W3 + "ns/odrl/2/",
    "og": "http://ogp.me/ns#",
    "org": _W3 + "ns/org#",
    "owl": _W3 + "2002/07/owl#",
    "prov": _W3 + "ns/prov#",
    "qb": "http://purl.org/linked-data/cube#",
    "rdf": _W3 + "1999/02/22-rdf-syntax-ns#",
    "rdfa": _W3 + "ns/rdfa#",
    "rdfs": _W3 + "2000/01/rdf-schema#",
    "rev": "http://purl.org/stuff/rev#",
    "rif": _W3 + "2007/rif#",
    "rr": _W3 + "ns/r2rml#",
    "schema": "http://schema.org/",
    "sd": _W3 + "ns/sparql-service-description#",
    "sioc": "http://rdfs.org/sioc/ns#",
    "skos": _W3 + "2004/02/skos/core#",
    "skosxl": _W3 + "2008/05/skos-xl#",
    "sosa": _W3 + "ns/sosa/",
    "ssn": _W3 + "ns/ssn/",
    "time": _W3 + "2006/time#",
    "v": "http://rdf.data-vocabulary.org/#",
    "vcard": _W3 + "2006/vcard/ns#",
    "void": "http://rdfs.org/ns/void#",
    "wdr": _W3 + "2007/05/powder#",
    "wdrs": _W3 + "2007/05/powder-s#",
    "xhv": _W3 + "1999/xhtml/vocab#",
    "xml": _W3 + "XML/1998/namespace",
    "xsd": _W3 + "2001/XMLSchema#",
    "": _W3 + "1999/xhtml/vocab#",
    "fb": "http://ogp.me/ns/fb#",
    **{
        kind: f"http://ogp.me/ns/{kind}#"
        for kind in ("article", "book", "music", "product", "profile", "video")
    },
}
TERMS = {
    "describedby": PREFIXES["wdrs"] + "describedby",
    "license": PREFIXES["xhv"] + "license",
    "role": PREFIXES["xhv"] + "role",
}
