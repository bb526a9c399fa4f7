# Model-written. suite.py explains the format.
zh:
  negation: |
    这张票可以退 | 这张票不可以退 | 这张票能退
    我收到行程单了 | 我没收到行程单 | 行程单我已经收到了
    无法在线值机 | 可以在线值机 | 网上值不了机
    房价包含早餐 | 房价不含早餐 | 房费里带早饭
    没带身份证能登机吗 | 带了身份证能登机吗 | 忘带身份证可以上飞机吗
    我要买保险 | 我不要买保险 | 我想购买保险
  opposite: |
    可不可以提前入住 | 可不可以推迟入住 | 能早点入住吗
    几点可以入住 | 几点可以退房 | 什么时候能办入住
    航班几点起飞 | 航班几点降落 | 飞机什么时候起飞
    出票成功了 | 出票失败了 | 已经成功出票
    国内航班行李限额 | 国际航班行李限额 | 境内航班的行李额度
    怎么预约接机 | 怎么预约送机 | 如何预订接机服务
    最早的一班车是几点 | 最晚的一班车是几点 | 头班车几点
    上铺多少钱 | 下铺多少钱 | 上铺的价格是多少
    机票涨价了怎么办 | 机票降价了怎么办 | 机票变贵了该怎么办
  number: |
    订两张去成都的票 | 订五张去成都的票 | 订2张到成都的票
    行李超重3公斤怎么收费 | 行李超重15公斤怎么收费 | 行李超重三公斤如何收费
    8月12号还有房吗 | 8月21号还有房吗 | 八月十二号还有房间吗
    预算两千五的酒店 | 预算两万五的酒店 | 预算2500的酒店
    住一周有优惠吗 | 住三周有优惠吗 | 住7天有折扣吗
    CA1831晚点了吗 | CA1381晚点了吗 | CA1831延误了没有
  direction: |
    广州到昆明的高铁 | 昆明到广州的高铁 | 从广州去昆明的高铁
    从机场去酒店怎么走 | 从酒店去机场怎么走 | 怎么从机场到酒店
    经济舱改成商务舱 | 商务舱改成经济舱 | 把经济舱换成商务舱
    人民币兑换日元 | 日元兑换人民币 | 用人民币换日元
    高铁比飞机快吗 | 飞机比高铁快吗 | 飞机比高铁慢吗
    厦门飞青岛要多久 | 青岛飞厦门要多久 | 厦门飞到青岛需要多长时间
  replaced: |
    去泰国需要签证吗 | 去越南需要签证吗 | 到泰国要不要办签证
    充电宝能托运吗 | 打火机能托运吗 | 充电宝可不可以托运
    酒店有游泳池吗 | 酒店有洗衣房吗 | 宾馆有没有泳池
    怎么修改乘机人 | 怎么修改联系人 | 如何更改乘机人
    三亚和丽江哪个好玩 | 三亚和桂林哪个好玩 | 丽江和三亚哪个好玩
    学生票怎么买 | 团体票怎么买 | 怎么购买学生票
    房间里有吹风机吗 | 房间里有保险箱吗 | 客房有电吹风吗
    行李丢了找谁 | 行李坏了找谁 | 行李不见了该联系谁
    里程怎么累积 | 里程怎么转让 | 如何积累里程
  added: |
    怎么退票 | 怎么退特价票 | 请问一下退票该怎么操作
    怎么申请改签 | 怎么撤回改签申请 | 我想改签要怎么申请
    可以带水上飞机吗 | 可以带水果刀上飞机吗 | 飞机上能带水吗
    酒店怎么收费 | 酒店停车怎么收费 | 酒店的收费标准是什么
  entries: |
    怎么退机票 | 不想飞了，票能退掉吗 | 机票如何退
    如何改签航班 | 想换一天飞 | 航班怎么改期
    免费托运行李额是多少 | 能免费托运几公斤 | 箱子多重不用加钱
    怎么在线值机 | 手机上能办登机牌吗 | 网上值机怎么弄
    可以带猫上飞机吗 | 猫咪能跟我一起坐飞机吗
    儿童票怎么买 | 给小孩订票怎么操作
    航班延误有赔偿吗 | 飞机晚点了赔不赔钱
    酒店几点可以入住 | 最早什么时候能进房间
    怎么开行程单 | 报销用的行程单在哪打
    如何预约接机 | 下飞机有人来接吗，怎么约
    去日本需要签证吗 | 到日本旅游要不要办签证
    里程怎么兑换机票 | 想用里程换张票
    行李丢了怎么办 | 我的箱子找不到了
    怎么选靠窗的座位 | 我想坐窗户边上
    可以升舱吗 | 能加钱换成头等舱吗
    孕妇可以坐飞机吗 | 怀孕七个月能乘机吗
    从机场到市区怎么走 | 下了飞机怎么进城
    名字写错了怎么改 | 乘机人姓名填错了
    飞机上有WiFi吗 | 机上能上网吗
    酒店含早餐吗 | 住店送早饭不
  near: 怎么退火车票 | 可以带狗上飞机吗 | 老人票怎么买 | 酒店几点可以退房 | 如何预约送机 | 去韩国需要签证吗 | 护照丢了怎么办 | 怎么选靠过道的座位 | 从市区到机场怎么走 | 飞机上有毛毯吗 | 酒店含晚餐吗 | 怎么取消值机 | 里程怎么兑换礼品 | 航班取消有赔偿吗 | 孕妇可以泡温泉吗
en:
  negation: |
    my ticket is refundable | my ticket is not refundable | I can get a refund on my ticket
    I received my boarding pass | I never received my boarding pass | I got my boarding pass
    I can't check in online | I can check in online | online check-in fails for me
    a room with a balcony | a room without a balcony | a room that has a balcony
    my bag didn't arrive | my bag arrived | my luggage has not arrived
    I want travel insurance | I don't want travel insurance | I'd like travel insurance
  opposite: |
    what time is check-in | what time is check-out | when can I check in
    when does the flight depart | when does the flight arrive | what time does the flight leave
    can I take an earlier train | can I take a later train | could I catch an earlier train
    my visa was approved | my visa was refused | my visa has been granted
    baggage limit on domestic flights | baggage limit on international flights | luggage allowance for domestic flights
    how do I upgrade my seat | how do I downgrade my seat | how can I get a seat upgrade
    can I extend my stay | can I shorten my stay | is it possible to prolong my stay
    where do we embark | where do we disembark | where do we board
    is the northbound line running | is the southbound line running | is the northbound line operating
  number: |
    book a table for two | book a table for six | reserve a table for 2
    my bag weighs 23 kg | my bag weighs 32 kg | my suitcase weighs 23kg
    any rooms on June 14 | any rooms on June 4 | are rooms available on 14 June
    hotels under $1,500 | hotels under $150 | hotels below 1500 dollars
    I am staying three nights | I am staying thirteen nights | I'm staying for 3 nights
    is flight BA249 delayed | is flight BA294 delayed | is flight BA249 running late
  direction: |
    flights from Lisbon to Oslo | flights from Oslo to Lisbon | flights to Oslo from Lisbon
    how do I get from the airport to the hotel | how do I get to the airport from the hotel | how can I reach the hotel from the airport
    change dollars into euros | change euros into dollars | convert dollars to euros
    is the train faster than the bus | is the bus faster than the train | is the bus slower than the train
    the driver called the guest | the guest called the driver | the guest was called by the driver
    I want to switch from economy to business | I want to switch from business to economy | move me from economy to business
  replaced: |
    do I need a visa for Vietnam | do I need a visa for Cambodia | is a visa required for Vietnam
    can I bring a stroller | can I bring a surfboard | can I take a pushchair
    does the hotel have a pool | does the hotel have a sauna | is there a swimming pool at the hotel
    how do I change the passenger name | how do I change the passenger age | how can I correct the passenger name
    which is better, Crete or Malta | which is better, Crete or Cyprus | which is better, Malta or Crete
    is there a vegan meal | is there a kosher meal | do you offer a vegan meal
    where is the lounge | where is the pharmacy | where can I find the lounge
    my luggage is lost | my luggage is damaged | my bags are missing
    how do I earn miles | how do I donate miles | how can I collect miles
  added: |
    how do I get a refund | how do I cancel a refund | how can I get my money back
    how much is the room | how much is room service | what does the room cost
    can I change my flight | can I change my flight meal | is it possible for me to change my flight
    where is the station | where is the police station | could you tell me where the station is
  entries: |
    How do I cancel my flight? | I no longer want to fly, can I call it off | cancel my plane ticket
    How do I change my travel date? | I need to fly on a different day | can I move my trip to next week
    What is the checked baggage allowance? | how heavy can my suitcase be | how many bags can I put in the hold
    How do I check in online? | can I get my boarding pass on the website | web check-in steps
    Can I bring my cat on board? | is my kitten allowed in the cabin
    Do children get a discount? | are fares cheaper for kids
    Do I get compensation for a delayed flight? | my plane was five hours late, will you pay me
    What time is hotel check-in? | how early can I get into my room
    How do I get a receipt? | I need proof of payment for my expenses
    How do I book an airport pickup? | can someone collect me when I land
    Do I need a visa for Japan? | is a visa required to visit Japan
    How do I redeem my miles? | I want to spend my miles on a ticket
    What if my luggage is lost? | my suitcase never showed up
    How do I choose a window seat? | I'd like to sit by the window
    Can I upgrade to business class? | how to move up to business
    Can I fly while pregnant? | I'm expecting a baby, is it ok to travel
    How do I get from the airport to the city? | best way into town after landing
    How do I correct a misspelled name? | there's a typo in my surname on the ticket
    Is there wifi on the plane? | can I use the internet during the flight
    Is breakfast included? | does the rate come with breakfast
  near: How do I cancel my hotel? | Can I bring my dog on board? | Do veterans get a discount? | What time is hotel check-out? | How do I cancel an airport pickup? | Do I need a visa for Korea? | What if my passport is lost? | How do I choose an aisle seat? | How do I get from the city to the airport? | Is there food on the plane? | Is parking included? | How do I buy miles? | Can I fly while injured? | What is the cabin baggage allowance? | Can I downgrade from business class?
