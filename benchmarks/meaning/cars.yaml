# Model-written, and held out: no constant or word list was chosen or changed by its results.
zh:
  negation: |
    车子能启动 | 车子启动不了 | 车可以发动
    我买了车损险 | 我没买车损险 | 车损险我已经买过了
    刹车没有异响 | 刹车有异响 | 刹车没异响
    保单已生效 | 保单未生效 | 保单已经生效了
    充不进电 | 充得进电 | 无法充电
    这次事故是我的责任 | 这次事故不是我的责任 | 这起事故责任在我
  opposite: |
    在哪里取车 | 在哪里还车 | 去哪儿提车
    怎么打开定速巡航 | 怎么关掉定速巡航 | 定速巡航如何开启
    前轮漏气了 | 后轮漏气了 | 前面的轮胎漏气
    胎压过高怎么办 | 胎压过低怎么办 | 胎压太高了咋办
    怎么投保 | 怎么退保 | 如何买保险
    上坡时抖动 | 下坡时抖动 | 爬坡的时候发抖
    远光灯怎么开 | 近光灯怎么开 | 如何打开远光灯
    明年保费会涨吗 | 明年保费会降吗 | 明年的保费会不会上涨
    座椅怎么升高 | 座椅怎么降低 | 怎样把座椅调高
  number: |
    租三天多少钱 | 租十天多少钱 | 租3天的价格是多少
    五千公里要保养吗 | 五万公里要保养吗 | 5000公里需不需要保养
    加92号油可以吗 | 加95号油可以吗 | 能加92号油吗
    有七座车吗 | 有五座车吗 | 有没有7座的车
    三者险买一百万够吗 | 三者险买三百万够吗 | 三者险买100万够不够
    贷款两年利息多少 | 贷款五年利息多少 | 贷款24个月的利息是多少
  direction: |
    我撞了别人 | 别人撞了我 | 别人被我撞了
    货车追尾轿车谁负责 | 轿车追尾货车谁负责 | 轿车被货车追尾谁负责
    把车从苏州开到宁波 | 把车从宁波开到苏州 | 从苏州把车开去宁波
    父亲的车过户给儿子 | 儿子的车过户给父亲 | 爸爸的车过户到儿子名下
    电车比油车省钱吗 | 油车比电车省钱吗 | 电车是不是比油车更省钱
    手动挡换自动挡 | 自动挡换手动挡 | 把手动挡换成自动挡
  replaced: |
    机油多久换一次 | 雨刮多久换一次 | 多长时间更换一次机油
    玻璃碎了保险赔吗 | 轮胎爆了保险赔吗 | 玻璃破了保险给不给赔
    可以租儿童座椅吗 | 可以租防滑链吗 | 能不能租个儿童座椅
    天窗漏水怎么办 | 水箱漏水怎么办 | 天窗渗水怎么处理
    丰田和本田哪个省油 | 丰田和大众哪个省油 | 本田和丰田哪个更省油
    违章怎么查询 | 违章怎么申诉 | 如何查违章
    补漆多少钱 | 贴膜多少钱 | 补漆的费用是多少
    钥匙丢了怎么办 | 车牌丢了怎么办 | 钥匙找不到了咋办
    年检要带什么 | 过户要带什么 | 年审需要带哪些东西
  added: |
    怎么洗车 | 怎么洗车顶棚 | 请问车要怎么清洗
    押金多久退 | 违章押金多久退 | 押金一般多长时间能退回来
    怎么申请理赔 | 怎么撤销理赔申请 | 理赔应该如何申请
    租车要什么证件 | 外国人租车要什么证件 | 租车需要哪些证件
  entries: |
    租车需要什么证件 | 租个车得带啥材料 | 只有驾照能租吗
    押金多久退还 | 押金什么时候回到卡里 | 还车后几天退押金
    可以异地还车吗 | 能在别的城市还吗 | 车可不可以还到外地
    怎么延长租期 | 我想多租两天 | 如何续租
    出了事故怎么办 | 车撞了该找谁
    有儿童座椅吗 | 带宝宝出行有安全座椅吗
    还车前要加满油吗 | 油箱需要补满再还吗
    违章怎么处理 | 租的车被拍超速了
    可以送车上门吗 | 能把车开到我家来吗
    每天限多少公里 | 一天最多能跑多远
    怎么购买全险 | 想上个全险
    车钥匙丢了怎么办 | 钥匙找不着了
    可以开去西藏吗 | 能自驾进西藏不
    有电动车可以租吗 | 你们有新能源车吗
    怎么增加驾驶员 | 朋友想跟我轮流开
    轮胎爆了怎么办 | 路上爆胎了
    门店几点开始营业 | 你们早上什么时候开门
    租一个月有优惠吗 | 月租能便宜点吗
    怎么取消订单 | 车不想租了
    车内可以吸烟吗 | 能在车里抽烟不
  near: 可以异地取车吗 | 怎么缩短租期 | 有行车记录仪吗 | 还车前要洗车吗 | 怎么退掉全险 | 行驶证丢了怎么办 | 可以开去新疆吗 | 有房车可以租吗 | 怎么删除驾驶员 | 电瓶没电了怎么办 | 门店几点结束营业 | 租一年有优惠吗 | 怎么恢复订单 | 车内可以吃东西吗 | 买车需要什么证件
en:
  negation: |
    the engine starts | the engine won't start | the engine does start
    I have collision cover | I have no collision cover | I've got collision cover
    the accident was my fault | the accident wasn't my fault | I was at fault in the accident
    the battery is not charging | the battery is charging | the battery fails to charge
    renting with a credit card | renting without a credit card | hiring using a credit card
    the other driver is insured | the other driver is uninsured | the other driver has insurance
  opposite: |
    where do I pick up the car | where do I drop off the car | where do I collect the car
    how do I turn on cruise control | how do I turn off cruise control | how can I activate cruise control
    the front tyre is flat | the rear tyre is flat | I have a flat front tyre
    how do I inflate the tyres | how do I deflate the tyres | how do I pump up the tyres
    will my premium go up | will my premium go down | will my premium increase
    it shakes when I accelerate | it shakes when I brake | it vibrates when I accelerate
    my claim was accepted | my claim was denied | my claim got approved
    what is the minimum age to rent | what is the maximum age to rent | what's the lowest age for renting
    how do I engage the handbrake | how do I release the handbrake | how do I apply the handbrake
  number: |
    rent a van for three days | rent a van for ten days | hire a van for 3 days
    service at 5,000 miles | service at 50,000 miles | service at 5k miles
    do you have a seven seater | do you have a five seater | have you got a 7 seater
    can a 19 year old rent | can a 25 year old rent | can a nineteen-year-old rent
    parts for a 2015 Civic | parts for a 2021 Civic | 2015 Civic parts
    a loan over two years | a loan over five years | a loan over 24 months
  direction: |
    a truck hit my car | my car hit a truck | my car was hit by a truck
    drive from Denver to Phoenix | drive from Phoenix to Denver | drive to Phoenix from Denver
    transfer the title from father to son | transfer the title from son to father | transfer the title to son from father
    is leasing cheaper than buying | is buying cheaper than leasing | does leasing cost less than buying
    swap a sedan for a van | swap a van for a sedan | exchange a sedan for a van
    convert miles to kilometres | convert kilometres to miles | change miles into kilometres
  replaced: |
    how often should I change the oil | how often should I change the wipers | how frequently should the oil be changed
    does insurance cover theft | does insurance cover hail | is theft covered by insurance
    can I rent a roof rack | can I rent a trailer | could I hire a roof rack
    the sunroof is leaking | the radiator is leaking | there's a leak in the sunroof
    is Toyota or Honda more reliable | is Toyota or Ford more reliable | is Honda or Toyota more reliable
    how do I pay a toll | how do I dispute a toll | how can I pay for a toll
    how much is a new clutch | how much is a new gearbox | what does a new clutch cost
    I lost the key | I bent the key | I can't find the key
    how do I open the trunk | how do I open the hood | how do I open the boot
  added: |
    how do I file a claim | how do I file a windscreen claim | what's the process to submit a claim
    where is the tyre | where is the spare tyre | where would I find the tyre
    can I drive the car | can I drive the car abroad | am I allowed to drive the car
    how do I renew my policy | how do I stop renewing my policy | I'd like to renew my policy, how
  entries: |
    What documents do I need to rent a car? | what should I bring to the rental desk | which papers are required for hiring
    When is my deposit returned? | how long until I get the deposit back | deposit refund time
    Can I return the car to another location? | is a one-way rental possible | drop it off at a different branch
    How do I extend my rental? | I want to keep the car two more days | can I have the vehicle for longer
    What should I do after an accident? | I just crashed the car
    Do you have child seats? | I need a booster for my toddler
    Do I need to refuel before returning? | should the tank be full when I bring it back
    How do I pay a speeding fine? | I got a ticket for driving too fast
    Can you deliver the car to my home? | will you bring the vehicle to my house
    Is there a daily mileage limit? | how far can I drive each day
    How do I buy full insurance? | I want complete coverage
    What if I lose the key? | I can't find the car keys
    Can I drive to Mexico? | am I allowed to take the car into Mexico
    Do you rent electric cars? | any EVs available
    How do I add a second driver? | my wife wants to drive too
    What if I get a flat tyre? | I have a puncture
    What time does the branch open? | how early are you there in the morning
    Is there a discount for monthly rentals? | is it cheaper if I hire for a month
    How do I cancel my booking? | I don't need the reservation any more
    Can I smoke in the car? | are cigarettes allowed in the vehicle
  near: How do I shorten my rental? | Do you have snow chains? | Do I need to wash before returning? | How do I pay a parking fine? | How do I cancel full insurance? | What if I lose the contract? | Can I drive to Canada? | Do you rent vintage cars? | How do I remove a second driver? | What time does the branch close? | Is there a discount for weekly rentals? | How do I confirm my booking? | Can I sleep in the car? | What documents do I need to sell a car? | Is there a daily speed limit?
