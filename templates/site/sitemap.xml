{# With no dates, the same source gives the same bytes. #}
{% if config.site_url %}
<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{% for link in every_page %}
<url><loc>{{ link.canonical_url }}</loc></url>
{% endfor %}
</urlset>
{% endif %}
