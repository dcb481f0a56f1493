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


{# A context from a list of one-line texts. Models read "No news" as bad news. #}
{% macro context_text(texts) -%}
    'News:' || chr(10) || '- '
    || coalesce(nullif(array_to_string({{ texts }}, chr(10) || '- '), ''), 'Business as usual.')
{%- endmacro %}


{# The inverse of context_text; null for a day without texts. #}
{% macro context_lines(context) -%}
    string_split(substr(nullif({{ context }}, {{ context_text('[]::varchar[]') }}), 9), chr(10) || '- ')
{%- endmacro %}


{# Fills {placeholders} in one pass, so braces in a name stay text. #}
{% macro fill_template(template, values) -%}
    {%- set filling = namespace(pattern="replace(replace(" ~ template ~ ", '{', '{{'), '}', '}}')") -%}
    {%- for name in values -%}
        {%- set filling.pattern = "replace(" ~ filling.pattern ~ ", '{{" ~ name ~ "}}', '{" ~ loop.index0 ~ "}')" -%}
    {%- endfor -%}
    format({{ filling.pattern }}, {{ values.values() | join(", ") }})
{%- endmacro %}


{# Groups: a mark of a rise, a mark of a fall, and the number. #}
{% macro percentage_pattern(needs_direction=false) -%}
    '(?i)(?:(\B\+|\b(?:up|r[io]s\w*|gain\w*|jump\w*|increas\w*) )'
    || '|(\B[-−–]|\b(?:down|f[ae]ll\w*|drop\w*|los[et]\w*|declin\w*|decreas\w*) )){{ '' if needs_direction else '?' }}'
    || '(?:by |of )?(\d*\.?\d+) ?(?:%|per ?cent)'
{%- endmacro %}


{# The first percentage in a text, as a signed fraction: "-2.1%" and "down 2.1%" give -0.021. #}
{% macro parse_percentage(text, needs_direction=false) -%}
    try_cast(regexp_extract({{ text }}, {{ percentage_pattern(needs_direction) }}, 3) as double) / 100
    * if(regexp_extract({{ text }}, {{ percentage_pattern(needs_direction) }}, 2) = '', 1, -1)
{%- endmacro %}
