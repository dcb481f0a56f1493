{# Drops retweet marks, links, handles, runs of hashtags and emoji, and leaves one line. #}
{% macro clean_text(text) -%}
    {{ one_line(
        "regexp_replace(" ~ text ~ ", '^RT @\\w+:|https?://\\S*|www\\.\\S+|\\B@\\w+|(?:#\\w+\\s*){3,}"
        ~ "|[\\x{2600}-\\x{27BF}\\x{2B00}-\\x{2BFF}\\x{FE0F}\\x{1F000}-\\x{1FAFF}]+', ' ', 'g')"
    ) }}
{%- endmacro %}


{# Single spaces, by far the most common, are not matched: that halves the time. #}
{% macro one_line(text) -%}
    trim(regexp_replace({{ text }}, '[\p{Z}\p{Cc}]{2,}|[\p{Cc}\p{Zl}\p{Zp}\x{A0}]', ' ', 'g'))
{%- endmacro %}


{# Lower-case words between single spaces, for finding names. #}
{% macro words(text) -%}
    trim(regexp_replace(lower({{ text }}), '[^\pL\pN]+', ' ', 'g'))
{%- endmacro %}


{# SQL has no tokenizer. Digits, capitals and signs cost far more tokens than plain letters. #}
{% macro estimated_tokens(text) -%}
    (3 + 0.18 * strlen({{ text }}) + 0.58 * strlen(regexp_replace({{ text }}, '[a-z ]+', '', 'g')))::integer
{%- endmacro %}


{# A context from a list of one-line texts. #}
{% macro context_text(texts) -%}
    'News:' || chr(10) || '- '
    || coalesce(nullif(array_to_string({{ texts }}, chr(10) || '- '), ''), 'No news.')
{%- endmacro %}


{# The inverse of context_text. #}
{% macro context_lines(context) -%}
    list_filter(array_pop_front(string_split({{ context }}, chr(10) || '- ')), lambda line: line != 'No news.')
{%- endmacro %}


{# Fills {placeholders} in one pass, so braces in a name stay text. #}
{% macro fill_template(template, values) -%}
    {%- set filling = namespace(pattern="replace(replace(" ~ template ~ ", '{', '{{'), '}', '}}')") -%}
    {%- for name in values -%}
        {%- set filling.pattern = "replace(" ~ filling.pattern ~ ", '{{" ~ name ~ "}}', '{" ~ loop.index0 ~ "}')" -%}
    {%- endfor -%}
    format({{ filling.pattern }}, {{ values.values() | join(", ") }})
{%- endmacro %}


{# A percentage with its sign, from "-2.1%" or "down 2.1%". #}
{% macro percentage_pattern() -%}
    '(?i)([-−–]|\b(?:down|f[ae]ll\w*|drop\w*|los[et]\w*|declin\w*|decreas\w*) (?:by |of )?)?(\d*\.?\d+) ?(?:%|per ?cent)'
{%- endmacro %}


{% macro parse_percentage(text) -%}
    try_cast(regexp_extract({{ text }}, {{ percentage_pattern() }}, 2) as double) / 100
    * if(regexp_extract({{ text }}, {{ percentage_pattern() }}, 1) = '', 1, -1)
{%- endmacro %}
