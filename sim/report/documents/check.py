"""The report on goals."""

from sim.report.document import Document, Lead, Text
from sim.report.documents.common import assumptions, counted, goals_table, method_of, subtitle
from sim.study.goals import MET, MISSED, TOO_CLOSE, Check


def check_document(check: Check) -> Document:
    scenario, statuses = check.result.scenario, check.statuses
    groups = {
        status: [name for name in statuses if statuses[name] == status] for status in (MISSED, TOO_CLOSE, MET)
    }
    said = [f"{status.capitalize()}: {'; '.join(names)}." for status, names in groups.items() if names]
    lead = f"{len(groups[MET])} of {counted(len(statuses), 'goal')} met. {' '.join(said)}"
    advice = [Text("More --runs may settle what is too close to call.")] if groups[TOO_CLOSE] else []
    blocks = [Lead(lead), goals_table(check.findings), *advice, *assumptions([scenario])]
    return Document(
        "check", scenario.title, subtitle(scenario, method_of(check.result)), blocks, {"goals": check.records}
    )
