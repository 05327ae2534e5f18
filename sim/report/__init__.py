"""From a study to a document, and from a document to text, Markdown, a page and files."""
