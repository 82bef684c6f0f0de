"""A figure that comes as a PDF, in each format of a report's figures."""

import base64
from xml.etree.ElementTree import fromstring

from core.reports.figures import FULL_WIDTH, SUFFIXES
from core.reports.prose import compiler_of

_PPI = 250


def images_of_pdf(pdf: bytes) -> dict[str, bytes]:
    """By suffix. Qt's own SVG would clip plots in the wrong place."""
    with compiler_of("figure.typ", FULL_WIDTH, {"view.pdf": pdf}) as compiler:
        images = {suffix: compiler.compile(format=suffix, ppi=_PPI) for suffix in SUFFIXES}
    # Typst wraps the drawing in an <image>, which an editor could not take apart.
    (wrapper,) = fromstring(images["svg"]).findall(".//{*}image")
    address = wrapper.attrib["{http://www.w3.org/1999/xlink}href"]
    return images | {"svg": base64.b64decode(address.removeprefix("data:image/svg+xml;base64,"))}
