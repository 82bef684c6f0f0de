// One of the window's views alone, as wide as a report's text.
#set document(date: none)
#set page(width: json("content.json") * 1in, height: auto, margin: 0pt)
#image("view.pdf", width: 100%)
