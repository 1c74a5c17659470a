<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="id" xml:lang="{{ language }}" dir="{{ book.direction }}">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:identifier id="id">{{ identifier }}</dc:identifier>
<dc:title id="title">{{ book.title }}</dc:title>
<meta refines="#title" property="title-type">main</meta>
{% if book.subtitle %}
<dc:title id="subtitle">{{ book.subtitle }}</dc:title>
<meta refines="#subtitle" property="title-type">subtitle</meta>
{% endif %}
<dc:language>{{ language }}</dc:language>
{% for name, value in [("creator", book.author), ("description", description), ("rights", book.licence), ("source", isbn and "urn:isbn:" ~ isbn)] if value | trim %}
<dc:{{ name }}>{{ value }}</dc:{{ name }}>
{% endfor %}
<meta property="dcterms:modified">{{ modified }}</meta>
<meta name="cover" content="{{ cover }}"/>
<meta property="schema:accessMode">textual</meta>
<meta property="schema:accessMode">visual</meta>
<meta property="schema:accessModeSufficient">textual,visual</meta>
{% if is_all_described %}
<meta property="schema:accessModeSufficient">textual</meta>
<meta property="schema:accessibilityFeature">alternativeText</meta>
{% endif %}
{% for feature in ["displayTransformability", "readingOrder", "structuralNavigation", "tableOfContents"] %}
<meta property="schema:accessibilityFeature">{{ feature }}</meta>
{% endfor %}
<meta property="schema:accessibilityHazard">{{ "unknown" if may_move else "none" }}</meta>
<meta property="schema:accessibilitySummary">{{ _("Every diagram is described in words.") }}
{%- if not is_all_described %} {{ _("Some other images have no description.") }}{% endif %}</meta>
</metadata>
<manifest>
{% for name, type in types.items() %}
<item id="{{ name | replace("/", "-") }}" href="{{ name }}" media-type="{{ type }}"
{%- if name == cover %} properties="cover-image"{% elif name == "contents.xhtml" %} properties="nav"{% endif %}/>
{% endfor %}
</manifest>
<spine toc="toc.ncx" page-progression-direction="{{ book.direction }}">
{# Kindle shows the cover's image itself, and forbids a page for it. #}
<itemref idref="title.xhtml"/>
{% if not own_contents %}
<itemref idref="contents.xhtml"/>
{% endif %}
{% for page in pages %}
<itemref idref="{{ names[page.slug] }}"/>
{% endfor %}
</spine>
</package>
