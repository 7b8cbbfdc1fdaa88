#set page(header: context {
  let chapters = query(heading.where(level: 1))
  let earlier = chapters.filter(it => it.location().page() <= here().page())
  if earlier != () and earlier.last().location().page() != here().page() {
    text(size: 8.5pt, fill: grey, [#title #h(1fr) #earlier.last().body])
  }
})
#show heading.where(level: 1): it => pagebreak(weak: true) + it

#v(22mm)
#text(size: 30pt, weight: "bold", title)
#v(-4mm)
#text(size: 14pt, fill: grey, subtitle)
#v(10mm)
#outline(title: none, depth: 1)
#v(10mm)
This handout leaves out the machine-checked steps, the formal definitions and the things to try. They
are in the web edition, `index.html`.

