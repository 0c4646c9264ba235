/* Files as people save them give the right values, or an error that names the cause. */
#include <warren/io.h>
#include <warren/treemap.h>

#include "base/seed.h"
#include "kinds/treemap/treemap.h"
#include "support/allocator.h"
#include "support/test.h"

typedef struct table_case {
    const char *text;
    /* The leaves as "path=value", breadth first; or "LINE: part of the error". */
    const char *expected;
    const char *settings;
} table_case;

/* Asserts that each of `count` `cases` gives the leaves that it expects. */
static void check_leaves(const table_case *cases, size_t count) {
    for (const table_case *current = cases; current < cases + count; current++) {
        warren_map *map = test_compile_and_generate("treemap", 1, "data=%s order=given %s",
                                                    test_create_file("table", current->text),
                                                    current->settings ? current->settings : "");
        char actual[400] = "";
        wr_arena arena = wr_make_arena(NULL);
        warren_treemap_node node;
        for (uint32_t i = 0; warren_treemap_node_at(map, i, &node); i++) {
            size_t used = strlen(actual);
            if (node.child_count == 0) {
                (void)snprintf(actual + used, sizeof actual - used, "%s%s=%.10g", used ? " " : "",
                               wr_build_treemap_node_path(map, i, &arena), node.value);
            }
        }
        wr_arena_free(&arena);
        warren_map_free(map);
        if (strcmp(actual, current->expected) != 0) {
            fail_msg("%s\ngives %s, not %s", current->text, actual, current->expected);
        }
    }
}

/* Asserts that each of `count` `cases` gives the error that it expects. */
static void check_errors(const table_case *cases, size_t count) {
    for (const table_case *current = cases; current < cases + count; current++) {
        const char *path = test_create_file("table", current->text);
        warren_error error = test_expect_error("treemap", "data=%s %s", path,
                                               current->settings ? current->settings : "");
        assert_contains(error.message, strchr(current->expected, ' ') + 1);
        assert_string_equal(error.file, path);
        assert_int_equal(error.line, strtol(current->expected, NULL, 10));
    }
}

static void test_dialects_read_alike(void **) {
    static const char *const texts[] = {
        "name,value\na,1200.5\nb,3\n",
        "a,1200.5\nb,3",
        "\xef\xbb\xbf\"NAME\",\"Value\"\r\n\"a\",\"1,200.5\"\r\n\r\n b , 3 \r\n",
        "name,value\ra,1200.5\rb,3\r",
        "sep=;\nName;Value\na;1.200,5\n;\nb;3\n",
        "Sales, by shop, 2024\n\nFrucht;Menge\na;1\302\240200,5 \xe2\x82\xac\nb;3 \xe2\x82\xac\n",
        "Report,2024,\n,,\nname,note,value\na,x,$1200.5\nb,y,3\nTotal,,1203.5\nSource: us,,\n",
        "Land,2023 sales\na,1200.5\nb,3\n,1203.5\n",
        "Vara;Pris\na;1 200,5 kr\nb;3 kr\n",
        "Ware,Preis\na,CHF 1'200.5\nb,CHF 3\n",
        "Ware,Preis\r\r\na,1200.5\r\r\nb,3\r\r\n",
        "Ware,Preis\na,1200.5\nWare,Preis\nb,3\n\nQuelle: Amt, Abteilung, Referat\n",
        "Ware,Preis\na,\" $1,200.50 \"\nc, $-   \nd,\u2013\nb,\" $3.00 \"\n",
        "Tag,Ware,Preis\n3/4/2024,a,1200.5\n3/5/2024,b,3\n",
        ",Ware,Preis\n0,a,1200.5\n1,b,3\n",
        "Land,Jahr,Umsatz\na,2020,1200.5\nb,2020,3\n",
        "[{\"name\": \"a\", \"value\": 1200.5}, {\"NAME\": \"b\", \"Value\": 3}]",
        "{\"vuosi\": 2024, \"nimi\": \"x\", \"rivit\": [[\"a\", 1200.5], [\"b\", 3]]}",
        "{\"title\": \"x\", \"data\": {\"a\": 1200.5, \"b\": 3}}",
        "{\"a\": 1200.5, \"b\": 3, \"yhteensa\": 1203.5}",
        "Shop\tRemarks\tTakings\na\tfine\t1'200.5\nb\tfine\t3e0\n",
        "value|name\n1.2005k|a\n+3|b\n",
        "name,value\na,1200\nb,3\na,0.5\n",
        "[{\"name\": \"a\", \"value\": 1200.5}, {\"value\": \"3\", \"name\": \"b\"}]",
        "[[\"a\", 1200.5], [\"b\", 3]]",
        "{\"a\": 1200.5, \"b\": 3}",
        "{\"children\": [{\"name\": \"a\", \"size\": 1200.5}, {\"id\": \"b\", \"value\": 3}]}",
    };
    for (size_t i = 0; i < WR_COUNT_OF(texts); i++) {
        check_leaves(&(table_case){texts[i], "a=1200.5 b=3"}, 1);
    }
}

static void test_names_form_groups(void **) {
    static const table_case cases[] = {
        {"id,value\nr,\nr.a,\nr.a.x,1\nr.b,2\n", "b=2 a/x=1"},
        {"id,value\nr.a.x,1\nr.b,2\n", "b=2 a/x=1"},
        {"name,value\nr,\nr.a,1\nr.b,2\n", "a=1 b=2"},
        {"name,value\nMakefile,1\nMakefile.am,2\n", "Makefile=1 Makefile.am=2"},
        {"id,value\na.txt,1\na.tar.gz,2\nb.txt,3\n", "a.txt=1 a.tar.gz=2 b.txt=3"},
        {"path,size\n/src/a.c,1\nsrc//b.c,2\n./c.md,3\n", "c.md=3 src/a.c=1 src/b.c=2"},
        {"path,size\nC:\\a\\x,1\nC:\\b,2\n", "b=2 a/x=1"},
        {"name,value\nAC/DC,1\nAC,2\n", "AC/DC=1 AC=2", "separator=none"},
        {"name,value\na.x,1\nb.x,2\n", "a/x=1 b/x=2", "separator=dot"},
        {"category,name,value\ng,x,1\nh,x,2\n", "g/x=1 h/x=2"},
        {"name,parent,value\nx,g,1\ng,r,\ny,r,2\n", "y=2 g/x=1"},
        {"Land,Town,2023,2024\ng,x,1,5\nh,x,2,6\n", "g/x=5 h/x=6",
         "name-column=land,2 value-column=2024"},
        {"a,1,5\nb,2,6\n", "a=5 b=6", "value-column=3"},
        {"name,value\nShell,21\nTotal,20\n", "Shell=21 Total=20"},
        {"year,sales\n2020,5\n2021,6\n", "2020=5 2021=6"},
        {"Sales, by region, 2024\nLand;Umsatz\na;1,5\nb;2,5\n", "a=1.5 b=2.5"},
        {"Sales, by region\na;1,5\nb;2,5\n", "a=1.5 b=2.5"},
        {"4\t./caf\xe9\n8\t./b\n", "caf\xe9=4 b=8"},
        {"name;value\na;1,200\nb;3\n", "a=1.2 b=3", "decimal-mark=comma"},
    };
    check_leaves(cases, WR_COUNT_OF(cases));
}

static void test_parent_column_is_found_by_its_references(void **) {
    static const table_case cases[] = {
        {"osa,emo,arvo\nr,,\nx,r,10\ng,r,25\ny,g,14\nz,g,11\n", "x=10 g/y=14 g/z=11"},
        {"emo,osa,arvo\ng,y,14\nr,g,\nr,x,10\n", "x=10 g/y=14"},
        {"osa,emo,arvo\nr,,\nx,r,10\ng,r,\nx,g,14\n", "x=10 g/x=14", "name-column=osa"},
        {"nr,teil,oben,wert\n1,r,,\n2,x,1.0,10\n3,g,1.0,\n4,y,3.0,14\n", "x=10 g/y=14"},
        {"[{\"k\": \"r\", \"p\": null}, {\"k\": \"x\", \"p\": \"r\", \"n\": 4}, "
         "{\"k\": \"y\", \"p\": \"r\", \"n\": 7}]",
         "x=4 y=7"},
        {"osa,emo,arvo\nx,g,1\ny,h,2\n", "g/x=1 h/y=2", "parent-column=emo"},
        {"wer,chef,lohn\nA,,50\nB,A,40\nC,A,30\n", "A=50 B=40 C=30", "parent-column=none"},
        {"wer,chef,lohn\nA,,50\nB,A,40\nC,A,30\n", "B=40 C=30 (other)=50", "group-values=own"},
        {"id,name,qty,value\n1,a,2,10\n2,b,3,20\n3,c,7,45\n", "a=10 b=20 c=45"},
    };
    check_leaves(cases, WR_COUNT_OF(cases));
}

static void test_header_detection(void **) {
    static const table_case cases[] = {
        {"Fruit,Net sales\nA,1\n", "A=1"},
        {"Frucht;Menge\nA;1\n", "A=1"},
        {"品目,数量\n米,1\n", "米=1"},
        {"Jahr;Menge\n2020;1\n", "2020=1"},
        {"Ware,Preis\nA,2000\nB,1999\n", "A=2000 B=1999"},
        {"Team,2000\nRent,5\n", "Team=2000 Rent=5", "header-row=no"},
        {"Team,2000\nRent,5\n", "Rent=5", "header-row=yes"},
        {"Team,2000\nRent,5\n", "Rent=5", "value-column=2000"},
        {"Team,7\nRent,5\n", "Rent=5", "header-row=yes"},
        {",2000\nRent,5\n", "Rent=5"},
        {"a/x,2000\na/y,5\n", "x=2000 y=5"},
        {"x.c,2000\ny.c,5\n", "x.c=2000 y.c=5"},
        {"2000\tx\n5\ty\n", "x=2000 y=5"},
        {"[[\"Land\", \"2023\"], [\"A\", 5]]", "A=5"},
        {"Land,2022,2023\nA,1,5\n", "A=5", "value-column=3"},
        {"Quelle,Amt,\n\nStand,2026-07-01,\n\nLand,2023,\nA,5,\n", "A=5"},
        {"Bericht,2024\n\nLand,Menge\nA,5\n", "A=5"},
        {"Zeilen,1\n\nLand,Ort,Menge\nA,x,5\n", "A=5"},
        {"Zeilen,1\n\nLand,Menge\nA,5\n", "A=5", "value-column=menge"},
        {"Umsatz, nach Land, netto\nLand,Menge\nA,5\n", "A=5"},
    };
    check_leaves(cases, WR_COUNT_OF(cases));
}

static void test_total_rows_are_found_by_arithmetic(void **) {
    static const table_case cases[] = {
        {"n,v\nYhteensä,42\nUlm,10\nJena,25\nGera,7\n", "Ulm=10 Jena=25 Gera=7"},
        {"n,v\nUlm,10\nJena,25\nGera,7\n合计,42\n", "Ulm=10 Jena=25 Gera=7"},
        {"n,v\nSumme,42\nUlm,10\nJena,25\nGera,7\nSumme,42\n", "Ulm=10 Jena=25 Gera=7"},
        {"n,v\nUlm,33.3\nJena,33.3\nGera,33.3\nSumme,100.0\n", "Ulm=33.3 Jena=33.3 Gera=33.3"},
        {"n,v\nUlm,123\nJena,45\nSumme,168\n", "Ulm=123 Jena=45"},
        {"n,v\nUlm,10\nJena,20\nTotal,30\n", "Ulm=10 Jena=20"},
        {"n,v\nUlm,10\nJena,20\nGera,30\n", "Ulm=10 Jena=20", "total-rows=drop"},
        {"n,v\nUlm,10\nJena,20\nGera,30\n", "Ulm=10 Jena=20 Gera=30", "total-rows=keep"},
        {"n,v\nUlm,10\n,20\n", "Ulm=10 (other)=20", "total-rows=keep"},
        {"n,v\nUlm,1\nJena,2\nGera,3\n", "Ulm=1 Jena=2 Gera=3"},
        {"n,v\nQ1,10\nQ2,20\nQ3,5\nQ4,35\n", "Q1=10 Q2=20 Q3=5 Q4=35"},
        {"n,v\nx.c,10\nyy.c,20\nmain.c,30\n", "x.c=10 yy.c=20 main.c=30"},
        {"n,v\nOst,30\nUlm,10\nJena,20\nWest,23\nKiel,8\nBonn,15\nSumme,53\n",
         "Ulm=10 Jena=20 Kiel=8 Bonn=15"},
        {"n,v\nUlm,10\nJena,20\nTeil,30\nKiel,8\nBonn,15\nTeil,23\nSumme,53\n",
         "Ulm=10 Jena=20 Kiel=8 Bonn=15"},
        {"n,v\nUlm,10\nJena,20\n,30\nKiel,8\n,8\n,38\n", "Ulm=10 Jena=20 Kiel=8"},
        {"n,v\nO/Ulm,10\nO/Jena,20\nO/Summe,30\nW/Kiel,8\nW/Bonn,15\nW/Summe,23\n",
         "O/Ulm=10 O/Jena=20 W/Kiel=8 W/Bonn=15"},
        {"104\t./a\n8\t./b\n112\t.\n112\tinsgesamt\n", "a=104 b=8"},
    };
    check_leaves(cases, WR_COUNT_OF(cases));
}

static void test_pivot_layouts_read_alike(void **) {
    static const char *const texts[] = {
        "L,O,V\nOst,Ulm,10\n,Jena,20\nOst S,,30\nWest,Kiel,8\n,Bonn,15\nWest S,,23\nS,,53\n",
        "L,O,V\nOst,,30\n,Ulm,10\n,Jena,20\nWest,,23\n,Kiel,8\n,Bonn,15\n",
        "L,O,V\nAlle,,53\nOst,Ulm,10\nOst,Jena,20\nOst,,30\nWest,Kiel,8\nWest,Bonn,15\nWest,,23\n",
        "L,O,V\nOst,Ulm,10\n,Jena,20\nTeil,,30\nWest,Kiel,8\n,Bonn,15\nTeil,,23\n",
        "L,O,V\nOst,Ulm,10\n,Jena,20\n,Summe,30\nWest,Kiel,8\n,Bonn,15\n,Summe,23\nSumme,,53\n",
        "L,O,V\nOst,Ulm,10\n,Jena,20\n,Summe,30\nWest,Kiel,8\n,Bonn,15\n,Summe,23\n,Alle,53\n",
        "L,O,V\nOst,Ulm,10\n,Jena,20\n,,30\nWest,Kiel,8\n,Bonn,15\n,,23\n,,53\n",
        "L,O,V\nOst,Ulm,10\nOst,Jena,20\nWest,Kiel,8\nWest,Bonn,15\nAlle,Alle,53\n",
    };
    for (size_t i = 0; i < WR_COUNT_OF(texts); i++) {
        check_leaves(&(table_case){texts[i], "Ost/Ulm=10 Ost/Jena=20 West/Kiel=8 West/Bonn=15",
                                   "name-column=L,O"},
                     1);
    }
}

static void test_blank_names_lose_no_row(void **) {
    static const table_case cases[] = {
        {"L,O,V\ng,x,30\ng,,20\nh,y,50\n", "g/x=30 g/(other)=20 h/y=50", "name-column=L,O"},
        {"L,O,V\ng,x,30\ng,,45\nh,,50\n", "h=50 g/x=30 g/(other)=45", "name-column=L,O"},
        {"L,O,V\ng,x,3\ng,y,4\n,z,9\n", "z=9 g/x=3 g/y=4", "name-column=L,O"},
        {"L,K,O,V\nA,g,x,10\n,,y,20\n,g Sum,,30\n,h,z,5\n,h Sum,,5\nA Sum,,,35\nB,i,w,7\n"
         ",i Sum,,7\nB Sum,,,7\nSum,,,42\n",
         "A/g/x=10 A/g/y=20 A/h/z=5 B/i/w=7", "name-column=L,K,O"},
    };
    check_leaves(cases, WR_COUNT_OF(cases));
}

static void test_quotes_inside_a_field_are_text(void **) {
    static const table_case cases[] = {
        {"n,v\n\"Big\" Al,1\nb,2\n\"c\",4\n", "\"Big\" Al=1 b=2 c=4"},
        {"n,v\n5\" nail,1\n \"a, \"\"b\"\"\" ,2\n\"x\ny\",4\n", "5\" nail=1 a, \"b\"=2 x\ny=4"},
    };
    check_leaves(cases, WR_COUNT_OF(cases));
}

static void test_json_has_any_number_of_keys(void **) {
    char text[4000] = "[{\"name\": \"a\"";
    for (int year = 1900; year < 2000; year++) {
        size_t used = strlen(text);
        (void)snprintf(text + used, sizeof text - used, ", \"%d\": %d%s", year, year - 1900,
                       year == 1999 ? "}]" : "");
    }
    check_leaves(&(table_case){text, "a=98", "value-column=1998"}, 1);
}

static void test_encoding_is_converted(void **) {
    static const table_case cases[] = {
        {"n;v\ncaf\xe9;2 \x80\n", "café=2", "encoding=windows-1252"},
        {"n,v\n\x95\x5c,2\n", "表=2", "encoding=shift_jis"},
    };
    check_leaves(cases, WR_COUNT_OF(cases));
    const char *path = test_create_file("table", "n,v\n\x95,2\n");
    assert_contains(test_expect_error("treemap", "data=%s encoding=shift_jis", path).message,
                    "this is not shift_jis text");
    assert_contains(test_expect_error("treemap", "data=%s encoding=runes", path).message,
                    "unknown encoding 'runes'");
}

static void test_ambiguity_errors_name_line_and_flag(void **) {
    static const table_case cases[] = {
        {"Land,2023\nA,110\nB,300\n", "1: --header-row"},
        {"Title\n\nTown,2000\nFarm,300\n", "3: --header-row"},
        {"a,n/a\nb,2\n", "1: --header-row"},
        {"a,about 12.5\nb,2\n", "1: --header-row"},
        {"n,v\nUlm,10\nJena,20\nGera,30\n", "4: --total-rows"},
        {"n,v\nUlm,101\nWelt,424\nJena,203\nGera,120\n", "3: --total-rows"},
        {"n,v\nUlm,10\nJena,20\nGera,6\nSumme,36\nMittel,12\n", "5: --total-rows"},
        {"name,value,value\na,1,2\n", "1: --value-column"},
        {"{\"A\": {\"y\": 2020, \"n\": 3}, \"B\": {\"y\": 2020, \"n\": 4}}", "1: --value-column"},
        {"n,v\nUlm,10\nJena,20\nTotal,70\n", "4: --total-rows"},
        {"n,v\nUlm,10\nJena,20\nTeil,30\nKiel,8\nBonn,15\nTeil,23\n", "4: --total-rows"},
        {"L,O,V\ng,x,30\ng,,30\nh,y,7\n", "3: --total-rows", "name-column=L,O"},
        {"wer,chef,lohn\nA,,50\nB,A,40\nC,A,30\n", "2: --group-values own"},
        {"Land,Jahr,BIP\nA,2020,$2.7 trillion\nB,2020,$3 trillion\n", "2: is not a number"},
        {"Land,Jahr,Lage\nA,2020,gut\nB,2021,mies\n", "1: --value-column"},
        {"Land,Jahr,BIP\nA,2020,5\nA,2021,6\n", "1: --name-column"},
        {"L,O,V\nOst,Ulm,10\n,Jena,20\nWest,Kiel,8\n", "1: --name-column"},
        {"[{\"name\": \"a\", \"value\": 3},\n{\"name\": \"b\", \"size\": 5}]", "2: --value-column"},
        {"{\"children\": [{\"name\": \"a\", \"value\": 3},\n{\"name\": \"b\", \"n\": 5}]}",
         "2: --value-column 'n'"},
        {"{\"page\": 1,\n\"rows\": [[\"a\", 3]]}", "1: --header-row"},
        {"{\"year\": 2024, \"data\": {\"a\": 3}}", "1: --header-row"},
    };
    check_errors(cases, WR_COUNT_OF(cases));
}

/* Writes a table of `group_count` groups of random values in a random layout, with or without
 * subtotals and a grand total. Returns its path, and stores the sum of its leaves in `*total`. */
static const char *create_random_report(wr_seed stream, uint32_t group_count, uint32_t *total) {
    static const char *const names[] = {"Ulm", "Jena", "Kiel", "Bonn", "Gera"};
    static const char *const subtotal_formats[] = {"", "G%u,,%u\n", "G%u yht,,%u\n",
                                                   "G%u,yht,%u\n"};
    uint32_t layout = wr_random_index(wr_advance_seed(&stream), WR_COUNT_OF(subtotal_formats));
    bool repeats_groups = wr_random_bool(wr_advance_seed(&stream), 0.5);
    char text[2000] = "L,O,V\n";
    FILE *file = fmemopen(text, sizeof text, "a");
    *total = 0;
    for (uint32_t group = 0; group < group_count; group++) {
        uint32_t sum = 0;
        for (uint32_t i = 2 + wr_random_index(wr_advance_seed(&stream), 4); i-- > 0;) {
            uint32_t value = 1 + wr_random_index(wr_advance_seed(&stream), 90000);
            if (sum == 0 || repeats_groups) {
                (void)fprintf(file, "G%u", group);
            }
            (void)fprintf(file, ",%s,%u\n", names[i], value);
            sum += value;
        }
        (void)fprintf(file, subtotal_formats[layout], group, sum);
        *total += sum;
    }
    if (wr_random_bool(wr_advance_seed(&stream), 0.5)) {
        (void)fprintf(file, "Kaikki,,%u\n", *total);
    }
    assert_int_equal(fclose(file), 0);
    return test_create_file("report", text);
}

static void test_random_reports_count_each_leaf_once(void **) {
    for (long seed = 0; seed < test_scale_iterations(300); seed++) {
        uint32_t total = 0;
        const char *path = create_random_report((wr_seed)seed, 2 + (uint32_t)seed % 4, &total);
        warren_map *map = test_compile_and_generate("treemap", 1, "data=%s name-column=L,O", path);
        assert_int_equal(warren_treemap_get_report(map)->total, total);
        warren_map_free(map);
    }
}

/* The arguments of generate_chart. */
typedef struct chart_request {
    warren_allocator allocator;
    const char *path;
} chart_request;

/* Compiles and generates the treemap of the chart_request `user`. */
static bool generate_chart(const void *user, warren_error *error) {
    const chart_request *request = user;
    warren_recipe_options options = {.settings = &(warren_setting){"data", request->path},
                                     .setting_count = 1,
                                     .allocator = request->allocator};
    warren_recipe *recipe = warren_io_open_recipe("treemap", &options, error);
    warren_map *map = recipe ? warren_generate(recipe, "", error) : NULL;
    bool ok = map != NULL;
    warren_map_free(map);
    warren_recipe_free(recipe);
    return ok;
}

static void test_reader_allocation_failure(void **) {
    static const char *const texts[] = {
        "Titel\n\nn,v\n\"O/Ulm\",10\nO/Jena,20\nO/S,30\nW/Kiel,8\nW/Bonn,15\nW/S,23\nx,\n",
        "osa,emo,arvo\nx,r,10\ng,r,25\ny,g,14\n",
        "{\"t\": \"x\", \"r\": [{\"k\": \"a\", \"n\": 4}, {\"N\": 5, \"k\": \"b\"}]}",
        "  4 a\n 10 c\n 14 total\n",
    };
    for (size_t i = 0; i < WR_COUNT_OF(texts); i++) {
        test_allocation_tracker tracker = {.label = "table"};
        chart_request request = {test_make_tracking_allocator(&tracker),
                                 test_create_file("table", texts[i])};
        test_fail_each_allocation(&tracker, generate_chart, &request);
    }
}

static void test_report_lists_columns_total_and_omissions(void **) {
    const char *path = test_create_file(
        "table", "Bericht\n\nL,O,V\nOst,Ulm,10\n,Jena,20\n,Gera,\nOst \x01,,30\nWest,Kiel,8\n");
    warren_map *map = test_compile_and_generate("treemap", 1, "data=%s name-column=L,O", path);
    const warren_treemap_report *report = warren_treemap_get_report(map);
    assert_string_equal(report->summary,
                        "names from 'L', 'O'; values from 'V'; total 38; left out as totals: "
                        "'Ost ?' (line 7); left out as notes: 'Bericht' (line 1); left out with no "
                        "value: 'Gera' (line 6)");
    assert_true(report->total == 38 && report->has_header && !report->parent_column);
    assert_int_equal(report->name_column_count, 2);
    assert_int_equal(report->omission_count, 3);
    assert_string_equal(report->omissions[1].name, "Gera");
    assert_int_equal(report->omissions[1].reason, WARREN_OMITTED_NO_VALUE);
    warren_map_free(map);
}

static void test_totals_are_counted_once(void **) {
    static const table_case cases[] = {
        {"4\t./a/x, y.txt\n8\t./a/5\" disk\n12\t./a\n3\t./name\n15\t.\n",
         "name=3 a/x, y.txt=4 a/5\" disk=8"},
        {"4\t/usr/lib/x\n10\t/usr/lib\n12\t/usr\n12\ttotal\n", "(other)=2 lib/x=4 lib/(other)=6"},
        {"1.200E+03\t./a\n4\t./b\n", "a=1200 b=4"},
        {"4,0K\t./a\n1,5M\t./b\n", "a=4096 b=1572864"},
        {"  4 a b\n 10 c\n 14 total\n", "a b=4 c=10"},
        {"4\t./a/x\n1\t./a\n2\t./b\n", "b=2 a/x=4 a/(other)=1", "group-values=own"},
        {"name,value\na,0.3\na/x,0.1\na/y,0.2\nb,1\n", "b=1 a/x=0.1 a/y=0.2"},
        {"{\"name\": \"r\", \"value\": 3, \"children\": [{\"name\": \"a\", \"value\": 1}, "
         "{\"name\": \"b\", \"value\": 2}]}",
         "a=1 b=2"},
    };
    check_leaves(cases, WR_COUNT_OF(cases));
}

static void test_errors_have_line_and_cause(void **) {
    static const table_case cases[] = {
        {"name,value\na,1\n\nb,-2\n", "4: is negative"},
        {"name,value\r\n\"two\r\nlines\",1\r\nb,(2)\r\n", "4: is negative"},
        {"Fruit,Kilos\na,many\nb,2\nc,3\n", "2: 'many' of 'a' is not a number"},
        {"a,twelve\nb,2\nc,3\n", "1: 'twelve' of 'a' is not a number", "header-row=no"},
        {"a,12 units\nb,2\n", "1: '12 units' of 'a' is not a number"},
        {"{\"a\": 1}", "1: no object has the member 'n'", "value-column=n"},
        {"{\"a.b\": 1}", "1: apply to rows", "separator=dot"},
        {"n,v\na,5 kg\nb,300 g\n", "3: same unit"},
        {"n,v\na,$5\nb,\u20ac3\n", "3: same unit"},
        {"n,v\n\"Big,1\nb,2\n5\" nail,3\n", "2: never closed"},
        {"[1,2,{\"progname\": \"ncdu\"},\n[{\"name\": \"/\"}]]", "1: ncdu"},
        {"{\"a\": 1}\n{\"b\": 2}", "2: one array"},
        {"// Stock\n{\"a\": 1}", "1: not valid JSON"},
        {"n/a\t./a\n2\t./b\n3\t./c\n", "1: is not a number"},
        {"name,value\na,1e999\n", "2: is too large"},
        {"name,value\na,1.5\nb,\"2,5\"\n", "3: is not a number"},
        {"name,value\na,1,200\n", "2: 3 fields"},
        {"name;value\na;5\nb;1.200\n", "3: decimals or thousands"},
        {"name\tvalue\na\t1.200\nb\t300\n", "2: decimals or thousands"},
        {"Land,Men,Women\na,1,2\n", "1: 'Men', 'Women'; choose with --value-column"},
        {"Land,Town,Men\na,x,1\na,y,2\n", "1: choose with --name-column"},
        {"name,value\na,1\n", "1: no column 'size'", "value-column=size"},
        {"name,value\n,1\nb,5\n", "2: no name"},
        {"name,value\na,1\n\"b,2\nc,3\n", "3: never closed"},
        {"name,value\ncaf\xe9,1\n", "2: not UTF-8"},
        {"name,parent,value\na,b,1\nb,a,1\n", "3: cycle"},
        {"name,value\n", "0: no rows"},
        {"", "0: no rows"},
        {"[{}]", "1: no column"},
    };
    check_errors(cases, WR_COUNT_OF(cases));
}

static void test_depth_limit(void **) {
    char text[1000] = "1\t";
    for (size_t i = 0; i <= WR_MAX_TREEMAP_DEPTH; i++) {
        memcpy(text + 2 + 2 * i, "a/", 3);
    }
    assert_int_equal(test_expect_error("treemap", "data=%s", test_create_file("deep", text)).status,
                     WARREN_ERROR_LIMIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_dialects_read_alike),
        cmocka_unit_test(test_names_form_groups),
        cmocka_unit_test(test_header_detection),
        cmocka_unit_test(test_parent_column_is_found_by_its_references),
        cmocka_unit_test(test_total_rows_are_found_by_arithmetic),
        cmocka_unit_test(test_pivot_layouts_read_alike),
        cmocka_unit_test(test_blank_names_lose_no_row),
        cmocka_unit_test(test_quotes_inside_a_field_are_text),
        cmocka_unit_test(test_json_has_any_number_of_keys),
        cmocka_unit_test(test_encoding_is_converted),
        cmocka_unit_test(test_ambiguity_errors_name_line_and_flag),
        cmocka_unit_test(test_report_lists_columns_total_and_omissions),
        cmocka_unit_test(test_totals_are_counted_once),
        cmocka_unit_test(test_errors_have_line_and_cause),
        cmocka_unit_test(test_random_reports_count_each_leaf_once),
        cmocka_unit_test(test_reader_allocation_failure),
        cmocka_unit_test(test_depth_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
