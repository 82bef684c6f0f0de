// A page for each slide, whatever it holds: what is too long is set smaller.
#import "prose.typ": house-style, prose, words
#let deck = json("content.json")
#let (faint, accent, panel) = (rgb("#555c66"), rgb(deck.accent), rgb("#f3f4f6"))
// The formulas' letters are smaller than this font's.
#let (prose, words) = (prose.with(em: 1.15em), words.with(em: 1.15em))
#let gap = 14pt

#set document(title: deck.title, date: none)
#set text(font: ("DejaVu Sans", "Libertinus Serif"), size: 12pt, hyphenate: false)
#set par(leading: 0.62em, spacing: 0.95em)
#set list(spacing: 0.8em)
#set page(
  paper: "a4",
  flipped: true,
  margin: (x: 1.4cm, top: 1.3cm, bottom: 1.5cm),
  footer: context text(size: 8.5pt, fill: faint, grid(
    columns: (1fr, auto),
    gutter: 1em,
    deck.footer, counter(page).display("1 / 1", both: true),
  )),
)
#show: house-style
#show heading: set text(size: 19pt)

#let height-of(body, width) = measure(block(width: width, body)).height

// In the largest type that fits.
#let fitted(body, width, most, zoom: 1.0) = {
  while height-of(body, width / zoom) * zoom > most and zoom > 0.02 { zoom *= 0.94 }
  scale(zoom * 100%, reflow: true, block(width: width / zoom, body))
}

#let told(slide) = {
  prose(slide.text)
  if slide.points != () { list(..slide.points.map(words)) }
}

#let asked(slide) = if slide.question != () {
  block(width: 100%, above: 1.5em, stroke: (left: 2.5pt + accent), inset: (left: 0.8em, y: 0.25em), {
    prose(slide.question)
    if slide.answer != () { parbreak(); strong("Answer: "); words(slide.answer) }
  })
}

#let noted(slide) = block(width: 100%, fill: panel, inset: 0.7em, text(size: 9.5pt, {
  strong("Notes: ")
  words(slide.notes)
}))

// The first pass only finds the room that the views have.
#let views(slide, width, height) = box(width: width, height: height, {
  [#metadata((width.pt(), height.pt())) <room>]
  if deck.drawn { place(bottom, image("views.pdf", page: slide.views, width: width)) }
})

#let figures(slide, width, height) = {
  let picture(width) = image(slide.picture, width: width, height: height, fit: "contain")
  if slide.views == none {
    picture(width)
  } else if slide.picture == none {
    views(slide, width, height)
  } else {
    stack(dir: ltr, spacing: gap, picture(0.33 * width), views(slide, 0.67 * width - gap, height))
  }
}

#let body(slide, width, height) = {
  let one-column = { told(slide); asked(slide) }
  let two-columns = grid(columns: (1fr, 1fr), gutter: 1.6em, told(slide), asked(slide))
  let above = if slide.question != () and (slide.text != () or slide.points != ()) {
    (one-column, two-columns).sorted(key: each => height-of(each, width)).first()
  } else { one-column }
  let narrow = slide.panes + int(slide.picture != none) == 1
  if slide.views == none and slide.picture == none {
    let airy = { set par(spacing: 1.4em); set list(spacing: 1.2em); one-column }
    pad(x: 0.06 * width, top: gap, fitted(airy, 0.88 * width, height - gap, zoom: 1.4))
  } else if narrow and height-of(above, width) > 0.3 * height {
    stack(
      dir: ltr, spacing: 1.5 * gap,
      fitted(one-column, 0.4 * width, height), figures(slide, 0.6 * width - 1.5 * gap, height),
    )
  } else {
    let above = fitted(above, width, 0.45 * height)
    stack(spacing: gap, above, figures(slide, width, height - height-of(above, width) - gap))
  }
}

#for slide in deck.slides {
  page(layout(room => block(width: room.width, height: room.height, {
    let title = fitted(heading(slide.title), room.width, 48pt)
    let notes = if slide.notes != () { fitted(noted(slide), room.width, 0.25 * room.height) }
    let taken = (title, notes).filter(each => each != none).map(each => height-of(each, room.width) + gap)
    place(top + left, stack(spacing: gap, title, body(slide, room.width, room.height - taken.sum())))
    place(bottom + left, notes)
  })))
}
