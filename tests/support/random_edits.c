#include "support/random_edits.h"

static IdText pick(Random *random, IdArray *ids)
{
    Id id = ids->count ? ids->items[random_below(random, ids->count)] : 0;
    array_free(ids);
    return id_format(id);
}

static IdText random_object(Random *random, const Scene *scene)
{
    IdArray ids = {0};
    Entity root = scene_stage_root(scene);
    for (Entity entity = scene_first(scene, root); entity; entity = scene_next(scene, entity, root))
        array_push(&ids, world_id(&scene->world, entity));
    return pick(random, &ids);
}

static IdText random_asset(Random *random, const Scene *scene, Component component)
{
    IdArray ids = {0};
    for (Query q = world_query(&scene->world, component); query_next(&q);)
        if (home_of(&scene->world, q.entity) == world_id(&scene->world, q.entity))
            array_push(&ids, world_id(&scene->world, q.entity));
    array_sort(&ids, id_compare);
    return pick(random, &ids);
}

static IdText random_key(Random *random, const Scene *scene)
{
    IdArray ids = {0};
    for (Query q = world_query(&scene->world, COMPONENT_KEY); query_next(&q);)
        array_push(&ids, world_id(&scene->world, q.entity));
    array_sort(&ids, id_compare);
    return pick(random, &ids);
}

static const char *const patterns[] = {
    "'add','shape':'cube','position':[@n,@n,1]",
    "'add','shape':'sphere','parent':'@a','angles':[0,@n0,0]",
    "'add','shape':'point_light','parent':'@a'",
    "'add','shape':'cone','parent':'@a','scale':[2,2,2]",
    "'prefab.create','target':'@a'",
    "'prefab.place','prefab':'@p','parent':'@a'",
    "'set','target':'@a','field':'transform.position.y','value':@n",
    "'set','target':'@a','field':'transform.position','value':[@n,@n,@n]",
    "'set','target':['@a','@b'],'field':'transform.angles.y','value':@n5",
    "'set','target':'@a','field':'transform.scale','value':[2,2,2]",
    "'set','target':'@a','field':'transform.scale','value':[2,0.@n,1]",
    "'rotate','target':['@a','@b'],'axis':'x','degrees':@n5",
    "'drop','target':['@a','@b']",
    "'set','target':'@a','field':'name','value':'Part @n'",
    "'set','target':'@a','field':'light.intensity','value':@n",
    "'set','target':'@m','field':'material.roughness','value':0.@n",
    "'set','field':'environment.exposure','value':@n",
    "'component.add','target':'@a','component':'light'",
    "'component.remove','target':'@a','component':'light'",
    "'component.remove','target':'@a','component':'mesh'",
    "'material.create','target':'@a'",
    "'material.assign','target':'@a','material':'@m'",
    "'material.make_unique','target':'@a','material':'@m'",
    "'delete','target':'@a'",
    "'duplicate','target':'@a'",
    "'duplicate','target':['@a','@b']",
    "'parent','target':'@a','parent':'@b'",
    "'parent','target':'@a','parent':null,'before':'@b'",
    "'group','target':['@a','@b']",
    "'ungroup','target':'@a'",
    "'prefab.create','target':'@a'",
    "'prefab.create','target':['@a','@b']",
    "'prefab.place','prefab':'@p'",
    "'prefab.place','prefab':'@p','parent':'@a'",
    "'prefab.replace','prefab':'@p','target':'@a'",
    "'prefab.apply','target':'@a'",
    "'prefab.apply','target':'@a'",
    "'prefab.apply','target':'@a','prefab':'@p'",
    "'prefab.apply','target':'@a','field':'transform.position'",
    "'prefab.apply','target':['@a','@b'],'prefer':'@a'",
    "'prefab.revert','target':'@a'",
    "'prefab.revert','target':'@a','only':true",
    "'prefab.unpack','target':'@a'",
    "'prefab.unpack','target':'@a','completely':true",
    "'prefab.edit','prefab':'@p'",
    "'prefab.close'",
    "'prefab.close'",
    "'select','target':['@a','@b']",
    "'key','target':['@a','@b']",
    "'key','target':'@a','field':'transform.position','time':@n,'value':[@n,1,@n]",
    "'key','target':'@m','field':'material.metallic','time':@n,'value':0.@n,'easing':'ease'",
    "'key.move','keys':['@k'],'by':@n",
    "'key.move','keys':['@k','@k'],'to':@n,'copy':true",
    "'key.delete','keys':['@k']",
    "'key.clear','target':'@a'",
    "'time','seconds':@n",
    "'set','target':'@a','field':'animation.speed','value':@n",
    "'set','target':'@a','field':'properties','value':{'n':@n}",
    "'set','target':'@a','field':'properties','value':null",
    "'set','target':'@a','field':'visibility.render','value':false",
    "'set','target':'@a','field':'visibility.render','value':true",
    "'clip.borrow','target':'@a','from':'@b'",
    "'recentre','target':'@a'",
    "'variant.add','target':'@a','original':'First'",
    "'variant.rename','target':'@a','name':'Navy'",
    "'variant.remove','target':'@a'",
    "'set','target':'@a','field':'variant','value':'Variant 1'",
    "'aim','target':'@a','at':'@b'",
    "'studio'",
    "'backdrop'",
    "'expose'",
    "'material.create','preset':'velvet','target':'@a'",
    "'clip.choose','name':'Clip @n'",
    "'clip.rename','name':'Clip @n'",
    "'room','size':[@n,2,@n]",
    "'walls','corners':[[0,0],[@n,@n],[@n,0]]",
    "'add','shape':'wall','parent':'@a'",
    "'add','shape':'door','parent':'@a'",
    "'add','shape':'stairs','size':[@n,1,@n]",
    "'set','target':'@a','field':'shape.kind','value':'tube'",
    "'set','target':'@m','field':'material.tile_size','value':0.@n",
    "'set','field':'units.length','value':'ft'",
    "'move','target':'@a','by':[0,0,@n],'joined':true",
    "'resize','target':['@a','@b'],'size':[@n,null,@n]",
    "'dimension','from':[0,0,0],'to':[@n,0,0],'from_object':'@a','to_object':'@b'",
    "'dimension.gaps','target':'@a'",
    "'scatter','target':'@a','over':'@b','count':2,'apart':true",
    "'randomise','target':['@a','@b'],'seed':@n",
    "'property','target':'@a','name':'p@n','value':@n",
    "'spread','target':['@a','@b'],'floor':0",
    "'origin','target':'@a'",
    "'transform.apply','target':'@a'",
    "'normals','target':'@a','way':'flip'",
    "'simplify','target':'@a','ratio':0.@n",
    "'add','shape':'note','parent':'@a'",
    "'set','target':'@a','field':'note.text','value':'Note @n'",
    "'undo'",
    "'undo','steps':2",
    "'redo'",
};

void random_fill(Random *random, const Scene *scene, const char *pattern, Buffer *command)
{
    buffer_append_string(command, "{\"op\":");
    for (const char *c = pattern; *c; c++) {
        if (*c != '@')
            buffer_append_byte(command, (uint8_t)(*c == '\'' ? '"' : *c));
        else if (*++c == 'n')
            buffer_format(command, "%u", 1 + random_below(random, 9));
        else if (*c == 'k')
            buffer_append_string(command, random_key(random, scene).text);
        else if (*c == 'p' || *c == 'm')
            buffer_append_string(
                command,
                random_asset(random, scene, *c == 'p' ? COMPONENT_TRANSFORM : COMPONENT_MATERIAL)
                    .text);
        else
            buffer_append_string(command, random_object(random, scene).text);
    }
    buffer_append_byte(command, '}');
}

void random_command(Random *random, const Scene *scene, Buffer *command)
{
    const char *pattern = patterns[random_below(random, COUNT_OF(patterns))];
    if (world_count(&scene->world) < 12 && random_below(random, 2))
        pattern = patterns[random_below(random, 4)];
    if (world_count(&scene->world) > 150 && random_below(random, 2))
        pattern = "'delete','target':'@a'";
    random_fill(random, scene, pattern, command);
}
