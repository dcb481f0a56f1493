{# Drops markup, retweet and wire marks, links, handles, closing hashtags and emoji, and leaves one
   line. A link ends where ASCII does. Arrows, charts, ticks and crosses stay, as they carry the sign. #}
{% macro clean_text(text) -%}
    {%- set inline_tags = "(?i)</?(?:a|b|i|u|em|strong|span|font|sup|sub)(?:\\s[^<>]*=[^<>]*)?>"
        ~ "|\\*\\*|\\[([^\\]]*)\\]\\(https?://[^)]*\\)" -%}
    {%- set noise = [
        "(?s:<!--.*?-->|<(?:script|style)\\b.*?(?:</(?:script|style)>|$))|<!\\[CDATA\\[|\\]\\]>",
        "</?(?:[a-z][a-z1-6:]*|P|BR|DIV|TABLE|T[RDH]|H\\d|UL|LI)(?:\\s[^<>]*=[^<>]*)? ?/?>|<img\\s[^<>]*$",
        "(?:#\\w+\\s*){3,}(?:https?://\\S+\\s*)*$|The post .* appeared first on .*$",
        "^RT @\\w+:|^(?:(?:UPDATE|WRAPUP|CORRECTED|REFILE|RPT)(?: \\d+)?- ?)+|\\[\\+\\d+ chars\\]",
        "(?:https?://|\\bwww\\.|\\bpic\\.twitter\\.com)[!-+\\--~]*|\\B@(?:[A-Za-z_]|\\d+[A-Za-z_]{4})\\w*",
        "[\\x{2600}-\\x{2704}\\x{2706}-\\x{274B}\\x{274D}-\\x{2794}\\x{2797}-\\x{27BF}\\x{2B08}-\\x{2BFF}\\x{FE0F}"
        ~ "\\x{1F000}-\\x{1F4C7}\\x{1F4CA}-\\x{1F533}\\x{1F535}-\\x{1F539}\\x{1F53E}-\\x{1F7E1}\\x{1F7E3}-\\x{1FAFF}]+",
    ] -%}
    {{ one_line(
        "regexp_replace(regexp_replace(nfc_normalize(" ~ text ~ "), '" ~ inline_tags ~ "', '\\1', 'g'), '" ~ noise | join("|") ~ "', ' ', 'g')"
    ) }}
{%- endmacro %}


{# "… - Daily Ledger" and "… By Reuters": a closing name that has a publisher's word in it. #}
{% macro without_outlet(text) -%}
    regexp_replace(
        {{ text }},
        ' (?:[-–—|] (?:[A-Z][\w.&''’]* ){0,3}(?:Times|Journal|Tribune|Herald|Gazette|Ledger|Telegraph|Guardian'
        || '|Insider|Fool|Alpha|Newswire|Benzinga|Forbes|Barron.s|MarketWatch|Yahoo Finance|WSJ|CNBC|Reuters'
        || '|Bloomberg|[A-Z]\w+\.com)|By (?:Reuters|Investing\.com))$',
        ''
    )
{%- endmacro %}


{# Any few capitalised words that close a headline in sentence case. They may be news, so this
   serves only to know a copy. #}
{% macro without_byline(text) -%}
    regexp_replace({{ text }}, '( [a-z]{4,} .*?) (?:[-–—|]|By)(?: [A-Z][A-Za-z.&''’]*){1,4}$', '\1')
{%- endmacro %}


{% macro is_placeholder(text) -%}
    regexp_matches({{ text }}, '(?i)^(\[ ?(removed|deleted|unavailable)[a-z ]*\]|nan|none|null|n/a)$')
{%- endmacro %}


{# Single spaces, by far the most common, are not matched: that halves the time. #}
{% macro one_line(text) -%}
    trim(regexp_replace({{ text }}, '[\p{Z}\p{Cc}]{2,}|[\p{Cc}\p{Zl}\p{Zp}\x{A0}]', ' ', 'g'))
{%- endmacro %}


{# DuckDB's strip_accents would also strip the marks that Japanese needs. #}
{% macro without_accents(text) -%}
    translate(
        nfc_normalize({{ text }}),
        'áàâäãåçéèêëíìîïñóòôöõøúùûüýÁÀÂÄÃÅÇÉÈÊËÍÌÎÏÑÓÒÔÖÕØÚÙÛÜ',
        'aaaaaaceeeeiiiinoooooouuuuyAAAAAACEEEEIIIINOOOOOOUUUU'
    )
{%- endmacro %}


{# SQL has no tokenizer. Digits, capitals and signs cost far more tokens than plain letters. #}
{% macro estimated_tokens(text) -%}
    (3 + 0.18 * strlen({{ text }}) + 0.58 * strlen(regexp_replace({{ text }}, '[a-z ]+', '', 'g')))::integer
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


{# Whether a headline tells what the price did. It errs on the side of yes. #}
{% macro reports_a_move(text) -%}
    regexp_matches(
        {{ text }},
        '(?i)\d ?(%|pct|per ?cent)|pre-?market|after[ -]hours|\b(gainers|losers|movers|higher|lower|up|down'
        || '|(ris|surg|plung|tumbl|slid|declin|div|spik|pop|dip|drop|slip|jump|soar|fall|sink|climb|gain|rall'
        || '|slump|tank|crash|rocket|skyrocket)(e|es|ed|s|y|ies|ied|p?ing|ped|ying)?|rose|fell|sank)\b'
    )
{%- endmacro %}


{# What any added text does, which a scenario's effect is to be read against. #}
{% macro neutral_headline() -%} 'Business as usual.' {%- endmacro %}
