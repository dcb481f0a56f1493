-- Digits that nobody reads would be most of the page.
create temporary macro rounded(value) as format('{:.4g}', value)::double;

-- A report gets passed around, so it names a folder and not the path to it.
create temporary macro model_name(model) as if(
    regexp_matches(model, '^\w[\w.-]*(/[\w.-]+)?$'), model,
    regexp_extract(model, '([^/\\]*)[/\\]*$', 1) || ' (a local folder)'
);
