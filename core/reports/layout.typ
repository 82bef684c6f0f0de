// The pages of a report. Everything that a user wrote arrives as JSON strings, and so stays text.
#import "prose.typ": house-style, prose, words
#let report = json("content.json")
#let faint = rgb("#555c66")

#set document(title: report.title, author: report.author, date: none)
#set text(font: "Libertinus Serif", size: 10.5pt, hyphenate: false)
#set par(leading: 0.58em, spacing: 0.9em)
#set page(
  paper: "a4",
  margin: (x: 2.5cm, top: 2.2cm, bottom: 2.4cm),
  footer: context text(size: 8.5pt, fill: faint, grid(
    columns: (1fr, auto),
    gutter: 1em,
    report.footer, counter(page).display("1 / 1", both: true),
  )),
)
#set heading(numbering: if report.sections.len() > 1 { "1" })
#show heading: set text(size: 13pt)
#show heading: set block(above: 1.6em, below: 0.9em)
#show math.equation: set text(font: "New Computer Modern Math", size: 0.95em)
#show "→": set text(font: "New Computer Modern Math")
#show: house-style

#let cell(value) = if type(value) == str { value } else { math.equation(block: true, eval(value.math, mode: "math")) }

#let sheet(exhibit) = {
  let sides = (l: left, c: center, r: right)
  let tall = exhibit.rows.flatten().any(value => type(value) != str and "frac" in value.math)
  set text(size: 9.5pt, number-width: "tabular")
  table(
    columns: exhibit.alignment.len(),
    align: exhibit.alignment.clusters().map(side => sides.at(side) + horizon),
    stroke: none,
    inset: (_, row) => (x: 0.65em, y: if tall and row > 0 { 0.45em } else { 0.36em }),
    table.hline(stroke: 0.8pt),
    table.header(..exhibit.rows.first().map(strong)),
    table.hline(stroke: 0.4pt),
    ..exhibit.rows.slice(1).flatten().map(cell),
    table.hline(stroke: 0.8pt),
  )
}

// A wide table shrinks a little before its cells wrap.
#let fitted(body) = layout(room => {
  let width = calc.min(calc.max(measure(body).width + 1pt, room.width), room.width / 0.72)
  scale(room.width / width * 100%, reflow: true, block(width: width, align(center, body)))
})

#let shown(exhibit) = {
  let caption = text(size: 9.5pt)[*#exhibit.label.* #exhibit.caption]
  block(breakable: false, width: 100%, {
    context [#metadata((here().page(), here().position().y / page.height)) <exhibit>]
    if "rows" in exhibit {
      block(caption, below: 0.7em)
      fitted(sheet(exhibit))
    } else {
      align(center, image(exhibit.image, alt: exhibit.caption))
      block(caption, above: 0.6em)
    }
  })
  prose(exhibit.comment)
}

#block(below: 1.2em, {
  text(size: 19pt, weight: "bold", report.title)
  if report.author != "" { block(above: 0.9em, text(size: 12pt, report.author)) }
})
#line(length: 100%, stroke: 0.5pt + faint)
#prose(report.introduction)

#for section in report.sections {
  heading(section.heading)
  if section.set_up.len() > 0 { block(breakable: false, sticky: true, text(size: 9.5pt, grid(
    columns: (auto, 1fr),
    column-gutter: 1.2em,
    row-gutter: 0.62em,
    ..section.set_up.pairs().map(((name, pieces)) => (strong(name), words(pieces))).flatten(),
  ))) }
  if section.measured.len() > 0 { block(above: 1.3em, breakable: false, list(..section.measured)) }
  for row in section.rows {
    block(above: 1.7em, grid(columns: (1fr,) * row.len(), column-gutter: 0.2in, ..row.map(shown)))
  }
}
