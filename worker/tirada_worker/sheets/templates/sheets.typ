// Character sheets of either game. `sys.inputs.sheets` is a JSON list of printouts (see printout.py), and
// `sys.inputs.crowded` says of each whether it may need fitting to its page.

#import "look.typ": *

#let sheets = json(bytes(sys.inputs.sheets))
#let (margin, bottom-margin) = (15mm, 17mm)
#let gutter(columns) = if columns > 3 { 5mm } else { 8mm }
// Of A4, the narrower paper.
#let full-width = 210mm - 2 * margin
#let column-width(columns) = (full-width - (columns - 1) * gutter(columns)) / columns

#let masthead(sheet) = {
  let letters = sheet.name.clusters().len()
  let size = if letters <= 36 { 26pt } else if letters <= 90 { 18pt } else { 14pt }
  if sheet.name == "" { v(11mm) } else {
    set text(dir: direction(sheet.name))
    align(center, heading(words(sheet.name, size, full-width)))
    v(3mm)
  }
  flourish
  v(1.5mm)
  align(center, text(11pt, fill: quiet, style: "italic", sheet.caption))
}

#let figure-cell((label, value, terms)) = {
  let digits = value.clusters().len()
  let size = if digits <= 3 { 15pt } else { 48pt / digits }
  let number = align(center + horizon, text(size, weight: "semibold", value))
  block(width: 100%, height: 8.5mm, {
    place(horizon + left, box(width: 100% - 10.5mm, text(9.5pt, smallcaps(label))))
    place(right, plaque(10mm, 8.5mm))
    place(right, box(width: 10mm, height: 8.5mm, number))
  })
  if terms != "" {
    set par(leading: 0.4em)
    // A term's number stays on the line of its name.
    let tied = terms.replace(regex(" (\\d)"), found => sym.space.nobreak + found.captures.first())
    block(above: 1.2mm, text(fill: quiet, words(tied, 7pt, column-width(5))))
  }
}

#let figure-grid(figures) = block(above: 4mm, grid(
  columns: (1fr,) * 5,
  column-gutter: gutter(5),
  inset: (y: 1.7mm),
  stroke: (bottom: ruling),
  ..figures.map(figure-cell),
))

#let prose(paragraphs, size, room) = {
  set par(spacing: 1.2em)
  for each in paragraphs {
    let lines = each.split("\n")
    if lines.all(line => direction(line) == ltr) {
      set text(dir: ltr)
      par(words(each, size, room))
    } else {
      for (index, line) in lines.enumerate() {
        set text(dir: direction(line))
        // Such scripts reach further above and below the line.
        set par(leading: 0.8em)
        block(width: 100%, above: if index == 0 { 1.2em } else { 0.8em }, par(words(line, size, room)))
      }
    }
  }
}

#let entry-body(entry, width) = {
  set text(dir: direction(entry.name))
  if entry.circles != none {
    let name = words(entry.name, 10pt, width - if entry.circles > 5 { 80pt } else { 48pt })
    grid(columns: (1fr, auto), column-gutter: 4pt, align: horizon, name, circles(entry.circles))
  } else {
    if entry.equipped != none { equipped-mark(entry.equipped) + h(3pt) }
    words(entry.name, 10pt, width)
    if entry.amount != "" { sym.space.en + box({ set text(dir: ltr, weight: "semibold"); entry.amount }) }
  }
  if entry.detail != "" {
    set align(if direction(entry.name) == rtl { right } else { left })
    set text(dir: direction(entry.detail), fill: quiet)
    block(above: 1.3mm, words(entry.detail, 8.5pt, width))
  }
  if entry.paragraphs != () { block(above: 1.6mm, prose(entry.paragraphs, 9pt, width)) }
  if entry.boxes > 0 {
    block(above: 1.6mm, boxes(entry.boxes, entry.crossed, if width > 80mm { 20 } else { 15 }))
  }
}

// A row stays on one page, unless an entry is so long that it might not fit on any.
#let is-long(entry) = (
  entry.detail.len() > 400
    or entry.paragraphs.map(each => each.len() + 100 * each.split("\n").len()).sum(default: 0) > 800
)

#let is-spare(entry) = entry.name == "" and entry.detail == ""

#let entry-cell(entry, width, breakable) = {
  let spare = is-spare(entry) and entry.circles == none
  grid.cell(
    breakable: breakable,
    stroke: (bottom: ruling),
    inset: if entry.detail == "" { (top: 3.4mm, bottom: 1.8mm) } else { (top: 1.6mm, bottom: 1.3mm) },
    if spare { v(line-pitch - 5.2mm) } else { entry-body(entry, width) },
  )
}

#let title-cell(title, span) = grid.cell(
  colspan: span,
  inset: (bottom: 1.4mm),
  stroke: (bottom: 0.7pt + accent),
  caption(title),
)

#let section((titles, columns, entries, legend)) = {
  let span = if titles.len() == 1 { columns } else { 1 }
  let header = if titles != () { (grid.header(..titles.map(title => title-cell(title, span))),) }
  block(above: if titles == () { 0mm } else { 5mm }, grid(
    columns: (1fr,) * columns,
    column-gutter: gutter(columns),
    ..header,
    ..for row in entries.chunks(columns) {
      let breakable = row.any(is-long)
      row.map(entry => entry-cell(entry, column-width(columns), breakable))
    },
  ))
  if legend != "" {
    let key = text(8pt, fill: quiet, style: "italic")[#equipped-mark(true) #legend]
    block(width: 100%, height: 0pt, place(top + right, dy: 1.5mm, key))
  }
}

#let title(name) = block(
  above: 5mm,
  width: 100%,
  sticky: true,
  inset: (bottom: 1.4mm),
  stroke: (bottom: 0.7pt + accent),
  caption(name),
)

#let contents(sheet) = {
  masthead(sheet)
  if sheet.figures != () { figure-grid(sheet.figures) }
  for each in sheet.sections { section(each) }
  if sheet.description != () {
    title(sheet.description_title)
    set par(leading: 0.6em)
    block(above: 2.5mm, prose(sheet.description, 10pt, full-width))
  }
}

#let without-spare-rows(sheet) = {
  let used(each) = each.entries.chunks(each.columns).filter(row => not row.all(is-spare)).flatten()
  (..sheet, sections: sheet.sections.map(each => (..each, entries: used(each))).filter(each => each.entries != ()))
}

// To stay on one page, a sheet gives up its spare rows, and then up to a fifth of its size. If that is not enough, it
// gives up nothing and flows on.
#let fitted(sheet) = context {
  let (width, height) = (page.width - 2 * margin, page.height - margin - bottom-margin)
  let size-that-fits(body) = (height - 1pt) / measure(block(width: width, body)).height
  let (whole, tight) = (contents(sheet), contents(without-spare-rows(sheet)))
  if size-that-fits(whole) >= 1 { return whole }
  let size = size-that-fits(tight)
  if size >= 1 { return tight }
  if size < 0.8 { return whole }
  scale(size * 100%, origin: top + left, reflow: true, block(width: width / size, tight))
}

#let notes(name, height) = {
  let lines = calc.floor((height - 9.5mm) / line-pitch)
  if lines > 0 {
    v(5mm)
    title(name)
    for index in range(lines) {
      place(top, dy: 9.1mm + (index + 1) * line-pitch, line(length: 100%, stroke: ruling))
    }
  }
}

// Two columns, parted where their lengths are most alike. Typst lays them out once for all the sheets that share
// them, provided that they hold no `par` or `grid`.
#let reminders(name, rules, width) = block(width: width, inset: (top: 5mm), {
  let length(some) = some.map(((_, rule)) => rule.len() + 60).sum(default: 0)
  let middle = range(1, rules.len() + 1)
    .sorted(key: at => calc.max(length(rules.slice(0, at)), length(rules.slice(at))))
    .first()
  let column(some) = block(width: (width - gutter(2)) / 2, for (label, rule) in some {
    block(above: 0.9em, text(fill: accent, weight: "semibold", label + ". ") + words(rule, 8.5pt, column-width(2)))
  })
  title(name)
  set text(8.5pt)
  set par(leading: 0.45em)
  block(above: 2.2mm, stack(dir: ltr, spacing: gutter(2), column(rules.slice(0, middle)), column(rules.slice(middle))))
})

// What is left of the last page takes as many rules as fit, and ruled lines above them. Neither starts another.
#let closing(notes-title, rules-title, rules) = block(height: 1fr, width: 100%, layout(room => {
  let taken = 0pt
  for count in range(rules.len(), 0, step: -1) {
    let body = reminders(rules-title, rules.slice(0, count), room.width)
    let height = measure(body).height
    if height <= room.height {
      place(top, dy: room.height - height, box(height: height, body))
      taken = height
      break
    }
  }
  notes(notes-title, room.height - taken)
}))

// Later pages say whose they are. One footer serves every sheet: Typst reuses the layout of whatever recurs only
// where all the styles are the same, and the footer is one of them.
#let footer = context {
  let start = query(selector(<sheet>).before(here())).last()
  let (sheet, number) = (start.value, here().page() - start.location().page() + 1)
  set text(7.5pt, fill: quiet)
  grid(
    columns: (1fr, auto),
    column-gutter: gutter(2),
    if number > 1 { words(sheet.name, 6.5pt, 130mm) },
    sheet.game + if number > 1 { " · " + str(number) },
  )
}

#set document(date: none, title: if sheets.len() == 1 and sheets.first().name != "" { sheets.first().name })
#set page(paper: sys.inputs.paper, margin: (x: margin, top: margin, bottom: bottom-margin), footer-descent: 3mm)
#set page(footer: footer)
// Without ligatures, a name can be searched for and copied as it was typed.
#set text(font: typeface, size: 10pt, fill: ink, ligatures: false)
#set par(leading: 0.5em, spacing: 0pt)
#set block(spacing: 0pt)
#show heading: it => block(text(weight: "semibold", it.body))

#for (sheet, crowded) in sheets.zip(json(bytes(sys.inputs.crowded))) {
  set text(lang: lower(sheet.language))
  page({
    [#metadata((name: sheet.name, game: sheet.game)) <sheet>]
    if crowded { fitted(sheet) } else { contents(sheet) }
    closing(sheet.notes_title, sheet.reminders_title, sheet.reminders)
  })
}
