{# A timestamp without a zone is UTC, unless it is named as a local time. #}

{% macro local_time(utc, zone) -%}
    timezone({{ zone }}, timezone('UTC', {{ utc }}))
{%- endmacro %}


{% macro in_utc(local, zone) -%}
    timezone('UTC', timezone({{ zone }}, ({{ local }})::timestamp))
{%- endmacro %}


{# Before any file was read, so that nothing later can be in the data. #}
{% macro build_started_at() -%}
    timestamp '{{ run_started_at.strftime("%Y-%m-%d %H:%M:%S") if run_started_at is defined }}'
{%- endmacro %}


{# Nobody trades on a text in no time. #}
{% macro reaction_time() -%}
    interval 5 minute
{%- endmacro %}


{# With a calendar and a close_time, the earlier counts. #}
{% macro close_at(session_close, day) -%}
    least({{ session_close }}, {{ in_utc(day ~ ' + assets.close_time', 'assets.timezone') }})
{%- endmacro %}


{# The latest instant at which a text could have appeared, for a market in `zone`.

   A bare date ends in that zone, but no sooner than in New York, where most archives are dated.
   Feeds also pad a date with their own midnight and then convert it. So a time that is exactly
   midnight in UTC, New York, California, the market's zone or the three zones west of it counts a
   day later. #}
{% macro known_at(zone) -%}
    greatest(
        published_at,
        {{ in_utc('published_date + 1', zone) }},
        {{ in_utc('published_date + 1', "'America/New_York'") }},
        case when not is_end_of_day and epoch_us(published_at) % (15 * 60 * 1000000) = 0 then greatest(
            {% for clock, last_hour in [("'UTC'", 0), ("'America/New_York'", 0), ("'America/Los_Angeles'", 0), (zone, 3)] -%}
                {%- set local = local_time('published_at', clock) -%}
                if(
                    minute({{ local }}) = 0 and hour({{ local }}) <= {{ last_hour }},
                    {{ in_utc(local ~ ' + interval 1 day', clock) }}, null
                ){{ ',' if not loop.last }}
            {% endfor %}
        ) end
    )
{%- endmacro %}


{# After more days than this without a price, a ticker may belong to another company. #}
{% macro longest_gap() -%} 90 {%- endmacro %}
