// Words with formulas, from core.reports.prose. Words are JSON strings and formulas pictures: neither is ever code.

#let formula(piece, em) = image(
  bytes(piece.svg), format: "svg", width: piece.width * em, height: piece.height * em, alt: piece.latex,
)

#let displayed(piece, em) = block(width: 100%, layout(room => {
  align(center, formula(piece, calc.min(em.to-absolute(), room.width / piece.width)))
}))

#let words(pieces, em: 1em) = for piece in pieces {
  if type(piece) == str {
    piece.split(regex("\n\s*\n")).map(text).join(parbreak())
  } else if piece.display or piece.width > 20 {  // a formula cannot break, but on its own line it can shrink
    displayed(piece, em)
  } else {
    box(baseline: piece.depth * em, formula(piece, em))
  }
}

#let prose(pieces, em: 1em) = { parbreak(); words(pieces, em: em); parbreak() }

#let house-style(body) = {
  show " ± ": "\u{a0}±\u{a0}"
  show " × ": "\u{a0}×\u{a0}"
  // A long run without spaces could not break, and would leave the page.
  show regex("\S{36,}"): run => run.text.clusters().map(box).join(sym.zws)
  body
}
