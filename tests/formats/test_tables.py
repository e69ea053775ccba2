import random
from itertools import combinations

import networkx as nx
import pytest

import aisearch as ai

CLEAN = "from,to,cost\nS,A,1.5\nS,B,4\nA,B,2\nB,G,3\n"
ROADS = [("S", "A", 1.5), ("S", "B", 4), ("A", "B", 2), ("B", "G", 3)]
BODY = CLEAN.partition("\n")[2]


def edges(problem):
    return list(problem.graph.edges(data="weight"))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t"),
        CLEAN.replace("1.5", '"1,5"'),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.encode("utf-16"),
        CLEAN.replace(",", "  "),
        CLEAN.replace("S,A", "S,,A").replace(",", "\t"),
        "# from to cost\n# in spring\n" + BODY.replace(",", " "),
        "Roads in the spring\n" + BODY.replace(",", " "),
        "1,S,A,1.5\n2,S,B,4\n3,A,B,2\n4,B,G,3\n",
        "Weg,Ort,Nachbar,Weite\n1,S,A,1.5\n2,S,B,4\n3,A,B,2\n4,B,G,3\n",
        "u,lat_u,v,dist_m,speed_kph\nS,7.1,A,1.5,30\nS,7.1,B,4,50\nA,7.2,B,2,30\nB,7.3,G,3,30\n",
        ",S,A,B,G\nS,,1.5,4,\nA,1.5,,2,\nB,4,2,,3\nG,,,3,\n",
        "Roads\nS A B G\nS 0 1.5 4 -1\nA 1.5 0 2 -1\nB 4 2 0 3\nG -1 -1 3 0\n",
        ",s,a,b,g\nS,,1.5,4,\nA,1.5,,2,\nB,4,2,,3\nG,,,3,\n",
        "# Distances: name1, name2, distance\n" + BODY,
        "route,from,to,size\n9,S,A,1.5\n3,S,B,4\n9,A,B,2\n4,B,G,3\n",
        "```csv\n" + CLEAN + "Total,,10.5\n```",
        "S,A,B,G\n0,1.5,4,0\n1.5,0,2,0\n4,2,0,3\n0,0,3,0\n",
        "S,0,1.5,4,0\nA,1.5,0,2,0\nB,4,2,0,3\nG,0,0,3,0\n",
        "Undirected graph\n" + BODY + "G,B,3\n",
        ",S,A,B,G\nS,0,1.5,4,99999\nA,1.5,0,2,99999\nB,4,2,0,3\nG,99999,99999,3,0\n",
        "4\nS 999 1.5 4 999\nA 1.5 999 2 999\nB 4 2 999 3\nG 999 999 3 999\n",
        ",S,A,B,G\nS,,1.5,4.0,\nA,1.50,,2,\nB,4,2e0,,3\nG,,,3,\n",
        "Source,TARGET,Distance (km)\n" + BODY,
        "Ciudad A,Ciudad B,Kilómetros\n" + BODY,
        "откуда,куда,цена\n" + BODY,
        BODY,
        "Roads\n" + BODY,
        "Roads of 2024,,\n,,\n" + CLEAN.replace("\n", "\n\n"),
        "Roads, spring term\nfirst,second,size\n" + BODY,
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace(",", " , "),
        '"S", "A", "1.5"\n"S","B","4"\nA,B,2\n# a comment\nB,G,3',
        ",from,to,km\n0,S,A,1.5\n1,S,B,4\n2,A,B,2\n3,B,G,3\n",
        "cost,to,from,lanes\n1.5,A,S,2\n4,B,S,2\n2,B,A,1\n3,G,B,1\n",
        "id,from,to,road,km\n1,S,A,A1,1.5\n2,S,B,M6,4\n3,A,B,,2\n4,B,G,B7,3\n",
    ],
)
def test_a_table_as_people_save_it_gives_the_clean_result(load, text):
    problem = load("roads.csv", text, "S", "G")
    assert edges(problem) == ROADS
    assert not problem.graph.is_directed()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("from,to,km,minutes\nS,G,10,12\n", "line 2: the cost could be 'km'.* or 'minutes'"),
        ("S,G,10,12\n", "line 1: the cost could be 'column 3'"),
        ("from,to,cost,cost\nS,G,10,12\n", "line 2: the cost could be"),
        ("from,to,cost\nS,A,1\n\nA,G,10km\n", "line 4: the cost '10km' is not a plain number"),
        ("S,A,10km\nA,G,3\n", "line 1: the cost '10km'"),
        ("S,A,ten\nA,G,3\n", "line 1: the cost 'ten'"),
        ("from,to,prix\nS,G,$5\n", "line 2: the cost '\\$5'"),
        ("S,G,-2\n", "line 1: the cost -2 is negative"),
        ("S,G,nan\n", "not a plain number"),
        ("S,G,1e999\n", "not a plain number"),
        ("from,to,weight\nS,A,2\nA,G,\n", "line 3: the edge from 'A' to 'G' has no 'weight'"),
        ("from,to,cost\nS,G,1,5\n", "line 2: there are 4 cells for 3 columns"),
        ('S,G,"1,234"\n', "could mean 1234 or 1.234"),
        ("S;G;1.234\n", "could mean 1234 or 1.234"),
        ("S,A,1\nA,S,2\nA,G,1\n", "line 2: .* reverse of line 1.*directed=True"),
        ("S,A,1\nA\nA,G,1\n", "line 2: an edge needs two nodes"),
        ('S,"A,1\nA,G,1\n', "line 1: a quotation mark is not closed"),
        (",S,A,G\nS,,1,\nA,,,2\nG,,,\n", "one half .* directed=False"),
        (",S,Ab,G\nS,0,1,0\nAbb,1,0,2\nG,0,2,0\n", "one row and one column.*'Ab', 'Abb'"),
        (",S,A,G\nS,0,1,0\nA,1,0,-2\nG,0,2,0\n", "line 3: the cost -2 is negative"),
        ("from,to,one-way\nS,G,maybe\n", "line 2: 'one-way' is 'maybe'"),
        ("from,to,direction\nS,G,N\n", "line 2: 'direction' is 'N'.*directed="),
        ("S,G,A,B\nA,S\nB,S,G\nG,S\n", "not all of a node's neighbours"),
        ("S,A,B\nA,G\nB,G\n", "not all of a node's neighbours"),
        ("S: A G\nA: S G\nG: S A\n", "not all of a node's neighbours"),
        (",S,A,G\n,km,km,km\nS,,1,\nA,1,,2\nG,,2,\n", "line 2: .*one row and one column"),
        ("node,neighbours\nS,A;G\nA,S\nG,S\n", "line 2: 'A;G' names several nodes"),
        ("city,lat,lon\nS,1.5,2.5\nG,3.5,4\n", "An edge needs two nodes"),
        ("New York S 3\nS G 2\nS A 1\n", "line 1: .* quotation marks"),
        ("3 5\n1 2 2\n2 3 4\n", "line 1: it counts 5 edges, but 2 rows follow"),
        ("Wo,Wohin,Über,km\nS,G,S,1\nG,S,A,2\n", "Which two columns"),
        ("from,to,cost,h\nS,G,1,4\n", "belongs to nodes"),
        ("to,cost\nS,1\nG,2\n", "An edge needs two nodes"),
        ("from,to,cost\n", "no nodes or edges"),
        ("from,to,cost,kind\n", "no nodes or edges"),
        (",S,G,A\n", "line 1: this is a matrix's header, with no rows"),
        ("Roads\nnode,S,G,A\n,,,\n", "line 2: this is a matrix's header, with no rows"),
        (",0,1,2\n", "line 1: this is a matrix's header, with no rows"),
        ("S,Gé,1\n".encode("cp1252"), "Save it again as UTF-8"),
        ("", "empty"),
    ],
)
def test_a_doubtful_table_is_refused_with_the_line_and_the_cause(load, text, message):
    with pytest.raises(ValueError, match=f"^roads.csv.*{message}"):
        load("roads.csv", text, "S", "G")


def test_weight_settles_which_column_is_the_cost(load):
    text = "from,to,km,Minutes\nS,G,10,12\n"
    assert edges(load("a.csv", text, "S", "G", "minutes")) == [("S", "G", 12)]
    assert ai.uniform_cost(load("a.csv", text, "S", "G", False)).cost == 1
    with pytest.raises(ValueError, match="Did you mean 'Minutes'"):
        load("a.csv", text, "S", "G", "minute")


def test_three_decimals_are_read_where_the_mark_is_plain(load):
    assert edges(load("a.csv", "S;G;1,234\n", "S", "G")) == [("S", "G", 1.234)]
    assert edges(load("a.csv", "S;G;1.234\nG;A;0.5\n", "S", "G"))[0] == ("S", "G", 1.234)


@pytest.mark.parametrize(
    ("text", "directed", "arcs"),
    [
        ("S,G\n", True, ["SG"]),
        ("directed\nS A 1\nA G 2\n", None, ["SA", "AG"]),
        ("# Directed graph of roads\n# from\tto\nS\tA\nA\tG\n", None, ["SA", "AG"]),
        ("S,G,1\nG,S,2\n", None, ["SG", "GS"]),
        ("from,to,one-way\nS,A,no\nA,G,yes\n", None, ["SA", "AS", "AG"]),
        ("from,to,Two way\nS,A,yes\nA,G,no\n", None, ["SA", "AS", "AG"]),
        ("from,to,oneway\nG,S,-1\n", None, ["SG"]),
        ("S,A,1,two-way\nA,G,1,one-way\n", None, ["SA", "AS", "AG"]),
        ("from,to,direction\nS,G,north\n", True, ["SG"]),
        ("source,target,cost,reverse_cost\nS,A,1,2\nG,A,-1,3\n", None, ["SA", "AS", "AG"]),
        (",S,A,G\nS,0,1,0\nA,1,0,2\nG,0,0,0\n", None, ["SA", "AS", "AG"]),
        ("Source,Target,Type,Id,Weight\nS,G,Directed,0,2\n", None, ["SG"]),
    ],
)
def test_direction(load, text, directed, arcs):
    graph = load("a.csv", text, "S", "G", directed=directed).graph
    assert graph.is_directed()
    assert [tail + head for tail, head in graph.edges] == arcs


def test_neighbours_keep_the_order_of_the_rows_and_twins_the_lower_cost(load):
    problem = load("a.csv", "S,Z,5\nG,S,1\nS,A,2\nS,Z,3\nS,Z,4\n", "S", "G")
    assert problem.actions("S") == ["Z", "G", "A"]
    assert problem.action_cost("S", "Z", "Z") == 3


def test_names_that_look_like_a_header_or_a_number_are_still_nodes(load):
    assert len(load("a.csv", "start,end\nend,x\n", "start", "x").graph) == 3
    assert ai.breadth_first(load("a.csv", "1,2\n2,007\n", 1, "007")).path == ["1", "2", "007"]


def test_an_accent_is_the_same_however_it_is_stored(load):
    problem = load("a.csv", "東京,Ias\u0326i,1\nIași,Київ,2\n", "東京", "Київ")
    assert ai.uniform_cost(problem).cost == 3


def test_names_that_differ_only_in_case_draw_a_warning(load):
    with pytest.warns(UserWarning, match="line 2: 'sibiu' and 'Sibiu' are two nodes"):
        load("a.csv", "S,Sibiu\nsibiu,G\n", "S", "G")


def test_h_and_positions_come_from_a_second_table(load, tmp_path):
    table = "City,Heuristic,X,Y\nS,5,0,0\nA,4.5,1,-1\nB,3,2,0\nG,,3,0\n"
    (tmp_path / "nodes.csv").write_text(table, encoding="utf-8")
    for problem in (
        load("a.csv", CLEAN, "S", "G", nodes=tmp_path / "nodes.csv"),
        load("a.csv", f"{CLEAN}\n{table}", "S", "G"),
        load("a.csv", f"{table}\n{CLEAN}", "S", "G"),
        load("a.csv", f"# {table}{BODY}", "S", "G"),
        load("a.csv", f"# Edges: {CLEAN}# Heuristics: {table}", "S", "G"),
    ):
        assert [problem.h(node) for node in "SABG"] == [5, 4.5, 3, 0]
        assert problem.position("A") == (1, -1)
        assert edges(problem) == ROADS


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("S,5\nQ,1\n", "nodes.csv, line 2: no edge has 'Q'"),
        ("S,5\nS,1\n", "line 2: 'S' is also on line 1"),
        ("S,5\nA,-1\n", "^nodes.csv, line 2: the h -1 is negative"),
        ("S,5\nA,1\n", "'B' has no h"),
        ("S,5,1,2\n", "which column is which"),
        ("node,guess,x,y\nS,5,1,2\n", "line 1: which column is which"),
    ],
)
def test_a_doubtful_table_of_nodes_is_refused(load, tmp_path, table, message):
    (tmp_path / "nodes.csv").write_text(table, encoding="utf-8")
    with pytest.raises(ValueError, match=message):
        load("a.csv", CLEAN, "S", "G", nodes=tmp_path / "nodes.csv")


def test_a_comment_may_hold_a_comma_and_a_header_may_follow_a_hash(load):
    assert list(load("a.csv", "# roads, old and new\na,b\n", "a", "b").graph) == ["a", "b"]
    problem = load("a.csv", "# from,to,km,minutes\na,b,3,4\n", "a", "b", "km")
    assert ai.uniform_cost(problem).cost == 3


def test_a_tilde_is_the_home_folder(load, tmp_path, monkeypatch):
    load("a.csv", "a,b", "a", "b")
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    assert len(ai.load("~/a.csv", "a", "b").graph) == 2


def test_a_row_of_nodes_needs_a_name(load):
    with pytest.raises(ValueError, match="line 3: the node has no name"):
        load("a.csv", "a,b\nnode,h\n,3\n", "a", "b")


def test_in_a_matrix_zero_is_a_cost_beside_another_mark_for_no_edge(load):
    problem = load("a.csv", ",S,A,G\nS,0,0,-\nA,0,0,2\nG,-,2,0\n", "S", "G")
    assert edges(problem) == [("S", "A", 0), ("A", "G", 2)]


def test_a_matrix_with_no_names_is_numbered_from_zero(load):
    problem = load("a.txt", "3\n0 5 0\n5 0 12\n0 12 0\n", 0, 2)
    assert ai.uniform_cost(problem).cost == 17 and "numbered from 0" in repr(problem)


@pytest.mark.parametrize(
    ("text", "directed"),
    [
        (",2,7,\n2,,4,\n7,4,,1\n,,1,\n", None),
        ("0\n2,0\n7,4,0\n9,8,1,0\n", False),
        ("4\n0 2 7 0\n2 0 4 0\n7 4 0 1\n0 0 1 0\n0 3\n", None),
        ("4, 4, 0\n0, 1, 2\n1, 2, 4\n0, 2, 7\n2, 3, 1\n", None),
    ],
)
def test_short_rows_are_part_of_a_matrix_or_stand_apart(load, text, directed):
    problem = load("a.csv", text, 0, 3, directed=directed)
    assert len(problem.graph) == 4 and ai.uniform_cost(problem).path == list("0123")


@pytest.mark.parametrize("gap", ["0", "", "-", "inf", "9999"])
@pytest.mark.parametrize("names", ["none", "from 0", "from 1", "ids"])
def test_a_matrix_of_any_size_gives_its_own_edges(load, gap, names):
    """With no names, the first row of a symmetric matrix equals its first column, as names do."""
    chance = random.Random(gap + names)
    for size in [3, 4, 5, 6] * 5:
        graph = nx.connected_watts_strogatz_graph(size, size - 1, 0.5, seed=chance)
        costs = dict(zip(graph.edges, chance.sample(range(size + 1, 60), len(graph.edges))))
        cell = lambda a, b, costs=costs: str(costs.get((a, b), costs.get((b, a), gap)))
        first, step = {"from 1": (1, 1), "ids": (100, 7)}.get(names, (0, 1))
        label = [str(first + step * n) for n in range(size)]
        rows = [[cell(a, b) for b in range(size)] for a in range(size)]
        if names != "none":
            rows = [["", *label], *([name, *row] for name, row in zip(label, rows))]
        text = "\n".join(map(",".join, rows))
        found = load("a.csv", text, label[1], label[-1])
        assert {(frozenset(e[:2]), e[2]) for e in edges(found)} == {
            (frozenset((label[a], label[b])), cost) for (a, b), cost in costs.items()
        }, text


def test_a_column_of_line_numbers_is_not_taken_for_nodes_in_silence(load):
    text = "line,halt,onward,minutes\n1,1,2,5\n1,2,3,4\n2,3,4,1\n2,4,1,7\n"
    with pytest.raises(ValueError, match=r"Which two columns.*\('halt', 'onward'\)"):
        load("a.csv", text, 1, 3)


def test_columns_names_the_nodes_by_heading_or_by_number(load):
    text = "1,1,2,5\n2,2,3,4\n3,1,3,17\n"
    for columns in ("column 2", "column 3"), (2, 3), "2,3":
        assert ai.uniform_cost(load("a.csv", text, 1, 3, columns=columns)).cost == 9
    problem = load("a.csv", "Kind,Wo,Wohin\nbus,G,S\n", "S", "G", columns=["wohin", "wo"])
    assert "from `Wohin`, to `Wo`" in repr(problem)


@pytest.mark.parametrize(("start", "goal"), [(7, 9), ("Mill", "Inn"), (7, "Inn"), ("Mill", 9)])
def test_a_node_goes_by_its_id_or_its_name(load, start, goal):
    both = "from_id,from_name,to_id,to_name,km\n7,Mill,8,Ford,2\n6,Ford,9,Inn,1\n8,Ford,9,Inn,4\n"
    apart = "from,to,km\n7,8,2\n6,9,1\n8,9,4\nId,Label,x,y\n"
    apart += "6,Ford,0,0\n7,Mill,0,1\n8,Ford,1,0\n9,Inn,1,1\n"
    for text in both, apart:  # the two Fords stay two
        assert ai.uniform_cost(load("a.csv", text, start, goal)).cost == 6


@pytest.mark.parametrize(
    ("heading", "closed", "free"),
    [
        ("isBlocked", "yes", ""),
        ("closed", 1, 0),
        ("Open?", "No", "Yes"),
        ("status", "Closed", "open"),
    ],
)
def test_a_closed_road_is_not_travelled(load, heading, closed, free):
    table = f"from,to,km,{heading}\nS,G,1,{closed}\nS,A,2,{free}\nA,G,4,{free}\n"
    problem = load("a.csv", table, "S", "G")
    assert ai.uniform_cost(problem).cost == 6
    assert repr(problem).endswith("cost `km`, without 1 closed edge")


def test_a_closed_road_in_another_format_is_not_travelled(load):
    dot = "graph { S -- G [weight=1, blocked=true]; S -- A [weight=2]; A -- G [weight=4] }"
    assert ai.uniform_cost(load("a.dot", dot, "S", "G")).cost == 6


def test_a_status_that_is_not_understood_is_named(load):
    problem = load("a.csv", "from,to,km,status\nS,G,1,planned\n", "S", "G")
    assert repr(problem).endswith("not using `status`")


def test_a_road_that_may_be_closed_is_refused(load):
    with pytest.raises(ValueError, match="line 2: 'closed' is 'in winter'. Write yes or no"):
        load("a.csv", "from,to,km,closed\nS,G,1,in winter\n", "S", "G")


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("names", ["01234", "SAGXY", ["Mill", "Ford", "New Inn", "Bay"]])
def test_a_small_edge_list_is_not_taken_for_anything_else(load, names, delimiter):
    chance = random.Random(delimiter)
    for _ in range(40):
        pairs = chance.sample(list(combinations(names, 2)), chance.randint(1, 6))
        rows = [(*pair[:: chance.choice([1, -1])], chance.randint(2, 4)) for pair in pairs]
        text = "\n".join(delimiter.join(map(str, row)) for row in rows)
        problem = load("a.csv", text, rows[0][0], rows[-1][1])
        assert {(frozenset(e[:2]), e[2]) for e in edges(problem)} == {
            (frozenset(row[:2]), row[2]) for row in rows
        }, text


@pytest.mark.parametrize("text", ["S,G,A", ",S,G,3", "S,G,3,red", ",S,G,oneway"])
def test_a_lone_edge_is_no_header_of_a_matrix(load, text):
    assert list(load("roads.csv", text, "S", "G").graph.edges) == [("S", "G")]


def test_columns_make_an_edge_of_what_could_head_a_matrix(load):
    assert load("roads.csv", "bus,S,G,red", "S", "G", columns=[2, 3]).graph.has_edge("S", "G")
