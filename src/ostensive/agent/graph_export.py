"""The knowledge graph in three formats. JSON and Turtle also hold what was overruled, and who said what."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ostensive.agent.conversation import Conversation
from ostensive.errors import InputError
from ostensive.knowledge.claims import key_of
from ostensive.knowledge.facts import Fact
from ostensive.language.dictionary import singular_name

NAMESPACE = "urn:ostensive:"
# Numbers for `Agent.picture`, not pixels, so that a shared graph holds no face.
Pictures = Mapping[str, Sequence[int]]


def render_graph(conversation: Conversation, format: str, pictures: Pictures | None = None) -> str:
    """`format` is "json", "turtle" or "graphml". `pictures` gives the numbers of each label's pictures."""
    if format not in _RENDERERS:
        raise InputError(f"the graph formats are {', '.join(_RENDERERS)}, not {format!r}")
    shown = {singular_name(label): list(numbers) for label, numbers in (pictures or {}).items()}
    return _RENDERERS[format](conversation.facts(history=True), shown)


def _entities(facts: list[Fact], pictures: Pictures) -> dict[str, str]:
    names = [*(name for fact in facts for name in (fact.subject, fact.object)), *pictures]
    return {key_of(name): name for name in names if name}


def _json(facts: list[Fact], pictures: Pictures) -> str:
    graph = {
        "entities": list(_entities(facts, pictures).values()),
        "pictures": pictures,
        "facts": [asdict(fact) for fact in facts],
    }
    return json.dumps(graph, ensure_ascii=False, indent=1) + "\n"


def _turtle(facts: list[Fact], pictures: Pictures) -> str:
    """Each fact is a reified statement with PROV evidence. What plainly holds now is also a direct triple."""
    from rdflib import PROV, RDF, RDFS, XSD, BNode, Graph, Literal, Namespace, URIRef

    graph = Graph()
    entities, relations, terms = (Namespace(f"{NAMESPACE}{part}:") for part in ("entity", "relation", "term"))
    for prefix, namespace in (("entity", entities), ("relation", relations), ("ost", terms), ("prov", PROV)):
        graph.bind(prefix, namespace)

    def node(namespace: Namespace, name: str) -> URIRef:
        found = namespace[quote(key_of(name).replace("_", "__").replace(" ", "_"), safe="")]
        graph.set((found, RDFS.label, Literal(name)))
        return found

    for name, numbers in pictures.items():
        for picture in numbers:
            graph.add((node(entities, name), terms.visual, URIRef(f"{NAMESPACE}picture:{picture}")))
    for number, fact in enumerate(facts, 1):
        statement = URIRef(f"{NAMESPACE}fact:{number}")
        subject, predicate = node(entities, fact.subject), node(relations, fact.relation)
        thing = node(entities, fact.object) if fact.object else Literal(True)
        if _holds(fact):
            graph.add((subject, predicate, thing))
        described = {
            RDF.type: RDF.Statement,
            RDF.subject: subject,
            RDF.predicate: predicate,
            RDF.object: thing,
        }
        described[RDFS.label] = Literal(fact.text)
        described |= {terms[name]: Literal(getattr(fact, name)) for name in ("negated", "tense", "believed")}
        described |= {terms.lostTo: Literal(fact.lost_to)} if fact.lost_to else {}
        for term, value in described.items():
            graph.add((statement, term, value))
        for evidence in fact.evidence:
            claim = BNode()
            graph.add((statement, PROV.wasDerivedFrom, claim))
            graph.add((claim, PROV.value, Literal(evidence.words)))
            graph.add((claim, PROV.generatedAtTime, Literal(evidence.time, datatype=XSD.dateTime)))
            if evidence.speaker:
                graph.add((claim, PROV.wasAttributedTo, node(entities, evidence.speaker)))
    return graph.serialize(format="turtle")


def _holds(fact: Fact) -> bool:
    return fact.believed and not fact.negated


def _graphml(facts: list[Fact], pictures: Pictures) -> str:
    """An edge for each belief. A verb without an object is a loop."""
    facts = [fact for fact in facts if fact.believed]
    root = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    fields = ("relation", "negated", "tense", "text", "speaker", "time", "words")
    for owner, name in (("node", "label"), ("node", "pictures"), *(("edge", field) for field in fields)):
        kind = "boolean" if name == "negated" else "string"
        SubElement(root, "key", {"id": name, "for": owner, "attr.name": name, "attr.type": kind})
    graph = SubElement(root, "graph", edgedefault="directed")
    for key, name in _entities(facts, pictures).items():
        node = SubElement(graph, "node", id=key)
        SubElement(node, "data", key="label").text = name
        if name in pictures:
            SubElement(node, "data", key="pictures").text = " ".join(map(str, pictures[name]))
    for fact in facts:
        edge = SubElement(
            graph, "edge", source=key_of(fact.subject), target=key_of(fact.object or fact.subject)
        )
        for field in fields:
            if (value := getattr(fact, field)) is not None:
                SubElement(edge, "data", key=field).text = (
                    value if isinstance(value, str) else json.dumps(value)
                )
    indent(root)
    return tostring(root, encoding="utf-8", xml_declaration=True).decode() + "\n"


_RENDERERS = {"json": _json, "turtle": _turtle, "graphml": _graphml}
